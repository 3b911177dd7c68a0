"""The parts of the dialogs in which cells are typed or pasted."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from occamlab.ui.hosts.streamlit.widgets import literal
from occamlab.ui.lab.text import Texts
from occamlab.ui.tables.cells import Cells

_ROW_HEIGHT = 32
_ROWS_IN_VIEW = 9
_PANE_HEIGHT = 470


def panes() -> tuple[DeltaGenerator, DeltaGenerator]:
    """Room for the source and for the sheet.

    Pressing a button below ends an edit. Unless the height is fixed, new messages move it before the release.
    """
    source, sheet = st.columns([2, 5], gap="medium")
    return source, sheet.container(height=_PANE_HEIGHT, border=False, gap="xsmall")


def cell_editor(cells: Cells, names: Sequence[str], *, fixed_rows: bool = False) -> Cells:
    """A sheet that starts from `cells`, and again whenever they change. Returns what it holds now."""
    import pandas as pd

    height = len(cells) if fixed_rows else max(len(cells), _ROWS_IN_VIEW - 1)
    padded = [[*row, *[""] * (len(names) - len(row))] for row in [*cells, *[[]] * (height - len(cells))]]
    edited = st.data_editor(
        pd.DataFrame(padded, columns=list(names), index=pd.RangeIndex(1, height + 1), dtype="string"),
        key=f"sheet-{hash(tuple(map(tuple, padded)))}",
        num_rows="fixed" if fixed_rows else "dynamic",
        hide_index=False,
        disabled=["_index"],
        column_config={"_index": st.column_config.Column(width=48)},
        row_height=_ROW_HEIGHT,
        height="content" if fixed_rows else (_ROWS_IN_VIEW + 1) * _ROW_HEIGHT + 6,
        placeholder="",
    )
    return [[cell.strip() for cell in row] for row in edited.fillna("").to_numpy().tolist()]


def paste_box(t: Texts, key: str = "paste") -> bytes:
    """The pasted text, as a file would hold it."""
    text = st.text_area(literal(t("own.paste_box")), placeholder=t("own.paste_hint"), key=key, height=120)
    return text.encode("utf-8-sig", errors="replace") if text.strip() else b""


def reading_choice(
    choice: str, options: Sequence[str], t: Texts, *, chosen: str = "", asked: bool = False, **widget: Any
) -> str | None:
    """A menu for one of the reader's choices. None leaves it to the reader."""
    names = {"": t("own.choose" if asked else "own.automatic")}
    names |= {option: option if choice == "sheet" else t(f"reading.{choice}.{option}") for option in options}
    picked = st.selectbox(
        literal(t(f"reading.{choice}.label")),
        list(names),
        index=list(names).index(chosen) if chosen in names else 0,
        format_func=names.__getitem__,
        **widget,
    )
    return picked or None
