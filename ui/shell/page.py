"""One run of the Streamlit script."""

import streamlit as st

from ui.course import HOME, Course
from ui.paths import ASSETS
from ui.shell.component import stage
from ui.shell.session import open_session
from ui.shell.sidebar import sidebar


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
