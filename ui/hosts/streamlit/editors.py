"""Table editors for the controls that hold rows."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from occamlab.core.errors import Refusal
from occamlab.ui.engine.link import State, change_state
from occamlab.ui.engine.stage.inputs import help_text, label
from occamlab.ui.hosts.streamlit.editable import (
    Editable,
    cells_of,
    column_names,
    given_cells,
    row_limits,
    value_of,
)
from occamlab.ui.hosts.streamlit.session import Session
from occamlab.ui.hosts.streamlit.sheet import cell_editor, panes, paste_box, reading_choice
from occamlab.ui.hosts.streamlit.uploads import file_button
from occamlab.ui.hosts.streamlit.widgets import dialog_buttons, heading, literal, open_dialog, say
from occamlab.ui.lab.text import Texts


@dataclass
class Given:
    """What one opening of a dialog has been handed, and has had to ask."""

    file: bytes = b""
    files: int = 0
    asked: dict[str, tuple[str, ...]] = field(default_factory=dict)

    def take(self, _name: str, data: bytes) -> None:
        self.file, self.files, self.asked = data, self.files + 1, {}


def table_editor(control: Editable, state: State, session: Session) -> None:
    with st.container(key=f"editor-{control.name}", gap="xsmall"):
        heading(label(control, state), help_text(control, state))
        if st.button(literal(state.texts("own.edit_cells")), key=f"edit-{control.name}", width="stretch"):
            given = Given()
            open_dialog(label(control, state), lambda: _dialog(control, state, session, given))


def _dialog(control: Editable, state: State, session: Session, given: Given) -> None:
    t, p = state.texts, state.settings
    source, sheet = panes()
    with source:
        data = paste_box(t, key=f"paste-{given.files}") or given.file
        file_button("editor", t, given.take)
        say(*filter(None, [help_text(control, state)]))
        choices = {choice: answer for choice in given.asked if (answer := _ask(choice, given, t))}

    refusal = None
    try:
        before, notices = given_cells(control, data, choices, p, t) if data else (cells_of(control, p), [])
    except Refusal as unread:
        before, notices, refusal = cells_of(control, p), [], unread
        if "choice" not in unread.details:
            given.file = b""  # it has had its message, and must not stand in the way of typed cells
    with sheet:
        st.caption(literal(t("own.cells_hint")))
        fewest, most = row_limits(control, p)
        cells = cell_editor(before, column_names(control, p), fixed_rows=fewest == most)
        complaint = st.container()
        say(*notices)
    try:
        changed = _with_value(session.state(), control, value_of(control, cells, before, choices, p))
    except Refusal as unusable:
        refusal = refusal or unusable

    pressed = dialog_buttons(t)
    if refusal is None:
        if pressed:
            session.show(changed)
            st.rerun()
        return
    details: dict[str, Any] = refusal.details
    if "choice" in details and details["choice"] not in given.asked:
        given.asked[details["choice"]] = details["options"]
        with source:
            _ask(details["choice"], given, t)
    if pressed or data or "choice" in details:  # an unfinished table is no mistake until it is handed in
        with complaint:
            say(t.refusal(refusal), problem=True)


def _with_value(state: State, control: Editable, value: Any) -> State:
    changed = change_state(state, {control.name: value})
    if changed.problems:
        problem = changed.problems[0]
        code = "table_too_long" if problem.name == "link" else "table_not_used"
        raise Refusal(code, cause=state.texts.refusal(problem.cause), **problem.cause.details)
    return changed


def _ask(choice: str, given: Given, t: Texts) -> str | None:
    return reading_choice(choice, given.asked[choice], t, asked=True, key=f"asked-{choice}-{given.files}")
