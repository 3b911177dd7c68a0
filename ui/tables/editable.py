"""Between the value of a control that holds rows and the cells of its editor."""

from collections.abc import Mapping
from itertools import count
from math import isnan
from typing import Any

from occamlab.core.errors import Refusal
from occamlab.ui.lab.array_controls import Grid, Points, Words
from occamlab.ui.lab.controls import read_number, settle, write_number
from occamlab.ui.lab.settings import Settings
from occamlab.ui.lab.text import Texts
from occamlab.ui.tables import reader
from occamlab.ui.tables.cells import Cells, letters, rectangle, typed_numbers
from occamlab.ui.tables.table import Column

Editable = Grid | Points | Words


def row_limits(control: Editable, p: Settings) -> tuple[int, int]:
    return (0, control.most) if isinstance(control, Points) else settle(control.rows, p)


def column_names(control: Editable, p: Settings) -> list[str]:
    return ["x", "y"] if isinstance(control, Points) else letters(settle(control.columns, p)[1])


def cells_of(control: Editable, p: Settings) -> Cells:
    rows = getattr(p, control.name)
    if isinstance(control, Words):
        return list(map(list, rows))
    if isinstance(control, Points):
        rows = [place for _, *place in rows if place]
    return [list(map(write_number, row)) for row in rows]


def given_cells(
    control: Editable, data: bytes, choices: Mapping[str, str], p: Settings, t: Texts
) -> tuple[Cells, list[str]]:
    """The cells that a file or a paste brings, and sentences on what of it is not among them."""
    if isinstance(control, Words):
        # Not as a table: a row of one word is no note here, and a column without values may be the labels'.
        cells, notices = rectangle([row for _, row in reader.split(data, **choices)[0]]), []
    else:
        table = reader.read(
            data, "", **{"variables": None if isinstance(control, Points) else "columns", **choices}
        )
        if isinstance(control, Points):
            taken = [table[name] for name in table.default_xy()]
        elif not (taken := [c for c in table.columns if c.kind == "number" and not c.is_index]):
            raise Refusal("file_no_numbers")
        cells = list(map(list, zip(*map(_numbers, taken), strict=True)))
        left = [column.name[:40] for column in table.columns if column not in taken]
        names = [t("own.names_dropped", names=t("own.comma").join(column.name[:40] for column in taken[:12]))]
        notices = [
            *(names if table.understood["header"] == "yes" else []),
            *([t("own.columns_dropped", names=t("own.comma").join(left[:12]))] if left else []),
            *table.notices(t),
        ]
    most, widest = row_limits(control, p)[1], len(column_names(control, p))
    if len(cells) > most or len(cells[0]) > widest:
        raise Refusal("too_many_cells", rows=len(cells), columns=len(cells[0]), most=most, widest=widest)
    return cells, notices


def _numbers(column: Column) -> list[str]:
    pairs = zip(column.cells, column.values.tolist(), strict=True)
    return [cell if isnan(value) else write_number(value) for cell, value in pairs]


def value_of(control: Editable, cells: Cells, before: Cells, choices: Mapping[str, str], p: Settings) -> Any:
    """What to assign to the control for the cells of an editor that started from `before`."""
    if isinstance(control, Words):
        return rectangle(cells)
    numbers = typed_numbers(cells, before, column_names(control, p), choices)
    if isinstance(control, Points):
        if numbers and len(numbers[0]) < 2:
            raise Refusal("needs_x_and_y")
        return [[row_id, *place] for row_id, place in zip(count(), numbers)]
    for cell in (cell for row in numbers for cell in row):
        try:
            read_number(cell, control.low, control.high, whole=isinstance(control.step, int))
        except Refusal as cause:
            raise Refusal(f"cell_{cause.code}", cell=cell, **cause.details) from None
    return numbers
