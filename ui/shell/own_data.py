"""The sidebar's widgets for a visitor's own table."""

from collections.abc import Callable
from pathlib import PurePath
from typing import Any

import streamlit as st

from core.errors import Refusal
from ui.controls import Upload
from ui.files.cells import plain_cells
from ui.files.draft import Draft
from ui.files.table import Table
from ui.files.writer import csv_of_rows
from ui.link import State
from ui.shell.desk import desk_of, forget, take
from ui.shell.preview import preview
from ui.shell.session import Session
from ui.shell.sheet import reading_choice
from ui.shell.table_dialog import table_dialog
from ui.shell.uploads import file_button
from ui.shell.widgets import heading, literal, open_dialog, say
from ui.stage.inputs import help_text, label
from ui.text import Texts

PREVIEW_ROWS = 3


def own_data(control: Upload, state: State, session: Session) -> None:
    t, desk = state.texts, desk_of(control)
    table = session.visitor.tables.get(control.name)

    def offer(draft: Draft) -> None:
        if refusal := take(draft, control, session):
            desk_of(control).refused = draft, refusal

    def dialog_button(text: str, key: str, start: Draft | None) -> None:
        if st.button(literal(t(text)), key=key, width="stretch"):
            open_dialog(label(control, state), lambda: table_dialog(control, start, session, t))

    with st.container(key=f"own-data-{control.name}", gap="xsmall"):
        heading(label(control, state), help_text(control, state))
        with st.container(horizontal=True, gap="xsmall", key=f"own-sources-{control.name}"):
            file_button(control.name, t, lambda name, data: offer(Draft(name, data)))
            dialog_button("own.paste", "own-paste", None)
        if desk.refused:
            draft, refusal = desk.refused
            _objection(draft, refusal, t, kept=table is not None)
            if "choice" in refusal.details:
                _question(draft, refusal, t, offer)
            with st.container(horizontal=True, gap="xsmall"):
                dialog_button("own.look", "own-look", draft)
                dismiss = (desk, "refused", None)
                st.button(
                    literal(t("own.dismiss")), "own-dismiss", on_click=setattr, args=dismiss, width="stretch"
                )
        if table is None:
            return
        if getattr(state.settings, control.name) is None:
            selects = (dict(control.selects),)
            say(t("own.held", name=table.name))
            st.button(
                literal(t("own.use")), "own-use", on_click=session.change, args=selects, width="stretch"
            )
            return
        st.html(preview(table, PREVIEW_ROWS, t))
        with st.container(horizontal=True, gap="xsmall"):
            dialog_button("own.edit", "own-edit", desk.kept)
            _download(table, t)
            st.button(
                literal(t("own.forget")),
                "own-forget",
                on_click=forget,
                args=(control, session),
                width="stretch",
            )
        say(t("own.not_in_link"))


def _objection(draft: Draft, refusal: Refusal, t: Texts, *, kept: bool) -> None:
    text = t("own.refused", name=draft.name, cause=t.refusal(refusal))
    say(text, *[t("own.earlier_stays")] * kept, problem="choice" not in refusal.details)


def _question(draft: Draft, refusal: Refusal, t: Texts, offer: Callable[[Draft], None]) -> None:
    details: dict[str, Any] = refusal.details
    choice, key = details["choice"], f"own-question-{details['choice']}-{id(draft)}"

    def answered() -> None:
        offer(draft.choosing(**{choice: st.session_state[key]}))

    reading_choice(choice, details["options"], t, key=key, asked=True, on_change=answered)


def _download(table: Table, t: Texts) -> None:
    st.download_button(
        literal(t("own.download")),
        lambda: csv_of_rows(plain_cells(table)),
        file_name=f"{PurePath(table.name).stem}.csv",
        mime="text/csv",
        key="own-download",
        on_click="ignore",
        width="stretch",
    )
