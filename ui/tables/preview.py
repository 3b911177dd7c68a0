"""What the reader understood of a table, for the visitor to check."""

from dataclasses import dataclass

import numpy as np

from occamlab.ui.lab.markup import render
from occamlab.ui.lab.text import Texts
from occamlab.ui.tables.cells import plain_cells
from occamlab.ui.tables.table import Column, Table

MOST_COLUMNS = 12
MOST_NOTICES = 3
LONGEST_CELL = 60


@dataclass(frozen=True)
class Shown:
    name: str
    kind: str
    cells: list[tuple[str, bool]]  # each with whether it is unusable


def preview(table: Table, rows: int, t: Texts) -> str:
    """The first rows as they were read, under each column's name and kind."""
    _, *body = plain_cells(table, rows)
    columns = [
        Shown(
            column.name[:LONGEST_CELL],
            _kind(column, t),
            [
                (row[j][:LONGEST_CELL], column.kind != "text" and bool(np.isnan(column.values[i])))
                for i, row in enumerate(body)
            ],
        )
        for j, column in enumerate(table.columns[:MOST_COLUMNS])
    ]
    return render("preview", table=table, columns=columns, rows=len(body), t=t)


def understood(table: Table, t: Texts) -> list[str]:
    """Sentences on how it was read, and on every row that is or may be left out."""
    choices = [
        t("own.understood.sheet", sheet=value) if choice == "sheet" else t(f"own.understood.{choice}.{value}")
        for choice, value in table.understood.items()
        if choice == "sheet" or f"own.understood.{choice}.{value}" in t
    ]
    gappy = [c.name for c in table.columns if c.kind != "text" and np.isnan(c.values).any()]
    gaps = [
        t("own.gaps", column=name[:LONGEST_CELL], notice=notice)
        for name in gappy[:MOST_NOTICES]
        for notice in table.numbers(name).left_out.notices(t)
    ]
    more = [t("own.more_gaps", count=len(gappy) - MOST_NOTICES)] if len(gappy) > MOST_NOTICES else []
    kinds = [
        t("own.column", name=c.name[:LONGEST_CELL], kind=_kind(c, t)) for c in table.columns[:MOST_COLUMNS]
    ]
    kinds += ["…"] * (len(table.columns) > MOST_COLUMNS)
    return [
        t("own.contents", rows=f"{len(table):,}", kinds=t("own.comma").join(kinds)),
        t("own.understood.all", choices=t("own.comma").join(choices)),
        *table.notices(t),
        *gaps,
        *more,
    ]


def _kind(column: Column, t: Texts) -> str:
    return t(f"own.kind.{'index' if column.is_index else column.kind}")
