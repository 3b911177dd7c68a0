"""A table with its point edits, as a file that gives the same numbers with the visitor's link or without."""

from itertools import zip_longest

from occamlab.ui.lab.array_controls import Rows

from .delimited import SEPARATORS
from .names import DELETED
from .sheet import beyond_doubt, cell_of, csv_of, edited, sheet_of
from .table import Column, Table


def saved(table: Table, points: Rows = (), axes: tuple[Column, Column] | None = None) -> bytes:
    """Every row and column in its place. `points` are the edits of a `Points` control over `axes`."""
    sheet = sheet_of(table)
    measured = [column.place for column in table.whole.columns if column.kind != "text"]
    cells = {
        (n, place): DELETED for n, reason in table.left.items() if reason == "hidden" for place in measured
    }
    if axes:
        rows, end = table.point_rows(*(column.name for column in axes)).tolist(), int(table.whole.rows[-1])
        added = []
        for point, *at in points:
            texts = {c.place: cell_of(c, value) for c, value in zip(axes, at, strict=False)}
            if point >= len(rows):
                added += [[texts.get(place, "") for place in range(max(texts) + 1)]] if at else []
            elif rows[int(point)] not in table.left:
                changed = texts or {axes[1].place: DELETED}
                cells |= {(rows[int(point)], place): text for place, text in changed.items()}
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
