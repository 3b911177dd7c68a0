"""The sidebar's widgets for a visitor's own table."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from occamlab.core.errors import Refusal
from occamlab.ui.engine.link import State
from occamlab.ui.engine.stage.inputs import help_text, label
from occamlab.ui.hosts.streamlit.desk import desk_of, forget, take
from occamlab.ui.hosts.streamlit.preview import preview
from occamlab.ui.hosts.streamlit.session import Session
from occamlab.ui.hosts.streamlit.sheet import reading_choice
from occamlab.ui.hosts.streamlit.table_dialog import table_dialog
from occamlab.ui.hosts.streamlit.uploads import file_button
from occamlab.ui.hosts.streamlit.widgets import heading, literal, open_dialog, say
from occamlab.ui.tables.cells import plain_cells
from occamlab.ui.tables.draft import Draft
from occamlab.ui.tables.table import Table
from occamlab.ui.tables.upload import Upload
from occamlab.ui.tables.writer import csv_of_rows

PREVIEW_ROWS = 3


def own_data(control: Upload, state: State, session: Session) -> None:
    panel = _Panel(control, state, session)
    table = session.visitor.tables.get(control.name)
    with st.container(key=f"own-data-{control.name}", gap="xsmall"):
        heading(label(control, state), help_text(control, state))
        panel.sources()
        with st.container(gap="xsmall"):  # always there, so that the table below keeps its place
            if refused := desk_of(control).refused:
                panel.objection(*refused, has_earlier=table is not None)
        if table is not None:
            (panel.held if getattr(state.settings, control.name) is None else panel.in_use)(table)


class _Panel:
    def __init__(self, control: Upload, state: State, session: Session) -> None:
        self.control, self.session, self.t = control, session, state.texts
        self.title = label(control, state)

    def sources(self) -> None:
        with _row():
            file_button(self.control.name, self.t, lambda name, data: self._offer(Draft(name, data)))
            self._dialog_button("paste", None)

    def objection(self, draft: Draft, refusal: Refusal, *, has_earlier: bool) -> None:
        t = self.t
        details: dict[str, Any] = refusal.details
        text = t("own.refused", name=draft.name, cause=t.refusal(refusal))
        say(text, *[t("own.earlier_stays")] * has_earlier, problem="choice" not in details)
        if choice := details.get("choice"):
            key = f"own-question-{choice}-{id(draft)}"

            def answered() -> None:
                self._offer(draft.choosing(**{choice: st.session_state[key]}))

            reading_choice(choice, details["options"], t, key=key, asked=True, on_change=answered)
        with _row():
            self._dialog_button("look", draft)
            self._button("dismiss", lambda: setattr(desk_of(self.control), "refused", None))

    def held(self, table: Table) -> None:
        say(self.t("own.held", name=table.name))
        with _row():
            self._button("use", lambda: self.session.change(dict(self.control.selects)))
            self._button("forget", lambda: forget(self.control, self.session))

    def in_use(self, table: Table) -> None:
        st.html(preview(table, PREVIEW_ROWS, self.t))
        with _row():
            self._dialog_button("edit", desk_of(self.control).kept)
            st.download_button(
                literal(self.t("own.download")),
                lambda: csv_of_rows(plain_cells(table)),
                file_name=f"{PurePath(table.name).stem}.csv",
                mime="text/csv",
                key="own-download",
                on_click="ignore",
                width="stretch",
            )
            self._button("forget", lambda: forget(self.control, self.session))
        say(self.t("own.not_in_link"))

    def _offer(self, draft: Draft) -> None:
        if refusal := take(draft, self.control, self.session):
            desk_of(self.control).refused = draft, refusal

    def _button(self, name: str, action: Callable[[], Any] | None = None) -> bool:
        return st.button(literal(self.t(f"own.{name}")), key=f"own-{name}", on_click=action, width="stretch")

    def _dialog_button(self, name: str, start: Draft | None) -> None:
        if self._button(name):
            open_dialog(self.title, lambda: table_dialog(self.control, start, self.session, self.t))


def _row() -> DeltaGenerator:
    return st.container(horizontal=True, gap="xsmall")
