"""A table with its point edits, as a file that gives the same numbers with the visitor's link or without."""

from collections.abc import Collection, Sequence
from itertools import zip_longest

from occamlab.ui.lab.array_controls import Rows

from .delimited import SEPARATORS
from .names import DELETED
from .sheet import Sheet, beyond_doubt, cell_of, csv_of, edited, sheet_of
from .table import Column, Table

MOST_ADDED = 1000


def _texts(axes: tuple[Column, Column], at: Sequence[float]) -> dict[int, str]:
    """The cells of a point that has been moved to `at`, or with no place deleted."""
    return {c.place: cell_of(c, value) for c, value in zip(axes, at, strict=False)} or {
        axes[1].place: DELETED
    }


def _emptied(table: Table, kept: Collection[int]) -> Sheet:
    whole, sheet = table.whole, sheet_of(table)
    # An empty column would not be counted, and in a first row a word would be taken for a name.
    filler = dict.fromkeys((column.place for column in whole.columns), "?" if whole.header else "0")
    rows = {
        line: [cell if place in kept else filler.get(place, "") for place, cell in enumerate(sheet[line])]
        for line in whole.rows.tolist()
        if line not in table.left
    }
    return rows | ({whole.header[0]: sheet[whole.header[0]]} if whole.header else {})


def saved(
    table: Table,
    points: Rows = (),
    axes: tuple[Column, Column] | None = None,
    *,
    only: Collection[int] | None = None,
) -> bytes:
    """Every row and column in its place. `points` are the edits of a `Points` control over `axes`.

    With `only`, the columns in other places and the rows that are left out are there, but hold nothing.
    """
    sheet = sheet_of(table) if only is None else _emptied(table, only)
    measured = [column.place for column in table.whole.columns if column.kind != "text"]
    cells = {
        (n, place): DELETED for n, reason in table.left.items() if reason == "hidden" for place in measured
    }
    if axes:
        rows, end = table.point_rows(*(column.name for column in axes)).tolist(), int(table.whole.rows[-1])
        at_point = {int(point): at for point, *at in points}
        for point, at in at_point.items():
            if point < len(rows) and rows[point] not in table.left:
                cells |= {(rows[point], place): text for place, text in _texts(axes, at).items()}
        new = [point for point, at in at_point.items() if point >= len(rows) and at]
        # A point that was added and deleted again keeps its row too, so that later ones keep their numbers.
        numbered = range(len(rows), max(new, default=0) + 1)
        places = range(max(column.place for column in axes) + 1)
        blank = {axes[0].place: DELETED}
        texts = (
            blank | _texts(axes, at_point.get(i, []))
            for i in (numbered if len(numbered) <= MOST_ADDED else new)
        )
        added = [[each.get(place, "") for place in places] for each in texts]
        # Above the totals and notes that follow the data, which would otherwise end up among it.
        sheet = {line + len(added) * (line > end): row for line, row in sheet.items()}
        sheet |= dict(enumerate(added, end + 1))
    sheet = edited(sheet, cells)
    # A link may insist on the way in which the first file was read.
    chosen = {choice: table.understood[choice] for choice in table.chosen if choice in table.understood}
    if chosen.get("decimal") == "comma":
        sheet = beyond_doubt(sheet)
    if chosen.get("variables") == "rows":
        across = zip_longest(*(sheet.get(line, []) for line in range(1, max(sheet) + 1)), fillvalue="")
        sheet = dict(enumerate(map(list, across), 1))
    return csv_of(sheet, SEPARATORS[chosen.get("separator", "comma")])
