"""One run of the Streamlit script."""

import streamlit as st

from occamlab.ui.hosts.streamlit.component import stage
from occamlab.ui.hosts.streamlit.session import open_session
from occamlab.ui.hosts.streamlit.sidebar import sidebar
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.paths import ASSETS
from occamlab.ui.lab.queries import HOME


def _nothing() -> None:
    """Pages only give the labs addresses. The stage stands outside them, so it survives a change of lab."""


def show_page(course: Course) -> None:
    pages = [st.Page(_nothing, title=page, url_path=page, default=page == HOME) for page in course.pages]
    session = open_session(course, st.navigation(pages, position="hidden").url_path or HOME)
    state = session.state()
    t = state.texts
    st.set_page_config(
        page_title=t("brand") if state.lab.id == HOME else f"{t('name')} · {t('brand')}",
        page_icon=(ASSETS / "stage" / "icon.svg").read_text(encoding="utf-8"),
        layout="wide",
        initial_sidebar_state=270,
    )
    stage(session, state)
    with session.visitor.computing(state):
        sidebar(session, state)
