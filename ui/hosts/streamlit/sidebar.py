"""The sidebar: a stock widget for each of a view's choices, tables and uploads, and the list of labs."""

from functools import cache
from typing import Any

import streamlit as st

from occamlab.ui.engine.link import State
from occamlab.ui.engine.stage.inputs import help_text, label, option_label
from occamlab.ui.hosts.streamlit.departures import watch_departures
from occamlab.ui.hosts.streamlit.editors import table_editor
from occamlab.ui.hosts.streamlit.own_data import own_data
from occamlab.ui.hosts.streamlit.session import Session
from occamlab.ui.hosts.streamlit.widgets import literal
from occamlab.ui.lab.array_controls import Grid, Points, Words
from occamlab.ui.lab.controls import Choice, Control, Number, Toggle, settle
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.markup import render
from occamlab.ui.lab.text import texts
from occamlab.ui.tables.upload import Upload

_MOST_RADIO_OPTIONS = 3


def _controls(state: State) -> list[Control]:
    if state.settings.present or state.settings.bare:
        return []
    return [control for control in state.offered if control.place == "sheet"]


def sidebar_signature(state: State) -> Any:
    """Equal for two states whose sidebars look the same, so that only the stage's fragment need rerun."""
    p = state.settings
    shown = [
        control.name  # an editor shows its value only once it is opened
        if isinstance(control, Grid | Points | Words)
        else (control.name, state.query.get(control.name), settle(getattr(control, "options", ()), p))
        for control in _controls(state)
    ]
    return state.lab.id, state.view.id, p.lang, p.present, p.bare, shown


@cache
def _menus(course: Course, page: str, lang: str) -> tuple[str, str]:
    t = texts(lang)
    return render("brand", t=t), render("menu", course=course, page=page, t=t)


def sidebar(session: Session, state: State) -> None:
    watch_departures()
    brand, menu = _menus(session.course, state.lab.id, state.settings.lang)
    with st.sidebar:
        st.html(brand)
        for control in _controls(state):
            if isinstance(control, Upload):
                own_data(control, state, session)
            elif isinstance(control, Grid | Points | Words):
                table_editor(control, state, session)
            else:
                _widget(control, state, session)
        st.html(menu)


def _widget(control: Control, state: State, session: Session) -> None:
    p, key = state.settings, f"{state.lab.id}.{state.view.id}.{control.name}"
    # Assigned on every run: the link is the truth, and new labels would otherwise reset the widget.
    st.session_state[key] = getattr(p, control.name)
    common: dict[str, Any] = {
        "label": literal(label(control, state)),
        "help": literal(help_text(control, state)) or None,
        "key": key,
        "on_change": lambda: session.change({control.name: st.session_state[key]}),
    }
    if isinstance(control, Toggle):
        st.toggle(**common)
    elif isinstance(control, Choice):
        names = {option: option_label(control, option, state) for option in settle(control.options, p)}
        if len(names) > _MOST_RADIO_OPTIONS or control.label:
            st.selectbox(options=list(names), format_func=names.__getitem__, **common)
        else:
            st.radio(options=list(names), format_func=lambda o: literal(names[o]), horizontal=True, **common)
    elif isinstance(control, Number):
        kind = int if control.whole else float
        low, high = kind(settle(control.low, p)), kind(settle(control.high, p))
        st.number_input(min_value=low, max_value=high, step=kind(control.step), **common)
    else:
        st.text_input(**common)
