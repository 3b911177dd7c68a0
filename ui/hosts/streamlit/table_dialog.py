"""The dialog in which a visitor pastes, checks and edits their table, and says how to read it."""

import streamlit as st

from occamlab.core.errors import Refusal
from occamlab.ui.hosts.streamlit.desk import desk_of, take
from occamlab.ui.hosts.streamlit.preview import preview, understood
from occamlab.ui.hosts.streamlit.session import Session
from occamlab.ui.hosts.streamlit.sheet import cell_editor, panes, paste_box, reading_choice
from occamlab.ui.hosts.streamlit.widgets import dialog_buttons, literal, say
from occamlab.ui.lab.text import Texts
from occamlab.ui.tables.cells import Cells, cells_in_place, edited_rows, letters, trimmed
from occamlab.ui.tables.draft import Draft
from occamlab.ui.tables.table import Table
from occamlab.ui.tables.upload import Upload

MOST_EDITED_CELLS = 30_000
SPARE_COLUMNS = 2
PREVIEW_ROWS = 9


def table_dialog(control: Upload, start: Draft | None, session: Session, t: Texts) -> None:
    desk = desk_of(control)
    source, sheet = panes()
    with source:
        pasted = paste_box(t)
        given = Draft(t("own.pasted"), pasted) if pasted else start or Draft(t("own.typed"), [])
        draft = _as_chosen(given, t)
    draft = desk.viewed = desk.viewed if desk.viewed and desk.viewed == draft else draft
    with sheet:
        draft = _as_edited(draft, t)
        late = st.container()
        if isinstance(table := draft.outcome, Table):
            say(*understood(table, t))
        elif draft.source:
            say(t.refusal(table), problem=True)
    if dialog_buttons(t):
        if not (refusal := take(draft, control, session, edit=given is desk.kept)):
            st.rerun()
        if refusal is not draft.outcome or not draft.source:
            with late:
                say(t.refusal(refusal), problem=True)


def _as_chosen(draft: Draft, t: Texts) -> Draft:
    scope = hash(draft.source) if isinstance(draft.source, bytes) else 0
    with st.container(key="reading", horizontal=True, gap="xsmall"):
        choices = {
            choice: reading_choice(
                choice, options, t, key=f"reading-{choice}-{scope}", chosen=draft.choices.get(choice, "")
            )
            for choice, options in draft.options.items()
        }
    return draft.choosing(**choices)


def _as_edited(draft: Draft, t: Texts) -> Draft:
    """Shows the draft as a sheet. Returns the draft of its cells once they differ."""
    table = draft.outcome
    if isinstance(table, Refusal):
        return draft if draft.source else Draft(draft.name, edited_rows(_sheet([], 2, t), []), draft.choices)
    if table.rows[-1] * len(table.columns) > MOST_EDITED_CELLS:
        st.html(preview(table, PREVIEW_ROWS, t))
        say(t("own.too_large_to_edit", limit=f"{MOST_EDITED_CELLS:,}"))
        return draft
    before = cells_in_place(table)
    cells = _sheet(before, len(table.columns), t)
    if trimmed(cells) == trimmed(before):
        return draft
    choices = {choice: draft.choices[choice] for choice in ("decimal", "dates") if choice in draft.choices}
    if table.understood["header"] == "yes" and trimmed(cells)[:1] == trimmed(before)[:1]:
        choices |= {"header": "yes", "variables": "columns"}
    return Draft(draft.name, edited_rows(cells, before), choices)


def _sheet(cells: Cells, width: int, t: Texts) -> Cells:
    st.caption(literal(t("own.sheet_hint")))
    return cell_editor(cells, letters(width + SPARE_COLUMNS))
