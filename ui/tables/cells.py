"""Between a table and the rectangle of text that an editor or a CSV file holds."""

import re
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from itertools import count, islice, product, zip_longest
from math import isfinite, isnan
from string import ascii_uppercase

import numpy as np

from occamlab.core.errors import Refusal
from occamlab.ui.lab.controls import write_number

from . import columns
from .layout import Layout, Row, as_text
from .table import Column, Table

Cells = list[list[str]]

_DECIMAL = re.compile(r"-?\d*\.\d+(e[-+]?\d+)?")


def plain_cells(table: Table, rows: int | None = None) -> Cells:
    """The header and the rows, in a form that leaves no doubt about a decimal mark or a date."""
    header = [
        "" if column.is_index and column.name.startswith("#") else column.name for column in table.columns
    ]
    body = (_plain(column, rows, iso="dates" in table.understood) for column in table.columns)
    return [header, *map(list, zip(*body, strict=True))]


def cells_in_place(table: Table) -> Cells:
    """Plain cells in the rows where the file had them, so that a row has one number in sheet and message."""
    header, *body = plain_cells(table)
    by_row = dict(zip(table.rows.tolist(), body, strict=True))
    if table.understood["header"] == "yes":
        by_row[table.rows[0] - 1] = header
    return [by_row.get(row, []) for row in range(1, table.rows[-1] + 1)]


def _plain(column: Column, rows: int | None, *, iso: bool) -> Sequence[str]:
    cells = column.cells[:rows]
    pairs = zip(cells, column.values[:rows].tolist(), strict=True)
    if column.kind == "number":
        return [
            cell if isnan(value) or _spells(cell, value) else write_number(value) for cell, value in pairs
        ]
    if iso and column.origin and "-" in column.origin:
        origin = datetime.fromisoformat(column.origin)
        moments = (cell if isnan(days) else origin + timedelta(days=days) for cell, days in pairs)
        return [str(moment).removesuffix(" 00:00:00") for moment in moments]
    return cells


def _spells(cell: str, value: float) -> bool:
    """Such a cell is kept as typed: a label `+1`, or an id longer than a float can hold."""
    try:
        return cell.isascii() and float(cell) == value
    except ValueError:
        return False


def edited_rows(cells: Cells, before: Cells) -> list[Row]:
    """An editor's rows for the reader. A decimal from `before` keeps its value, whatever is typed near it."""
    settled = {cell for row in before for cell in row if _DECIMAL.fullmatch(cell) and isfinite(float(cell))}
    return [
        (line, tuple(float(cell) if cell in settled else cell for cell in row))
        for line, row in enumerate(cells, 1)
        if any(row)
    ]


def letters(width: int) -> list[str]:
    """
    >>> letters(28)[-3:]
    ['Z', 'AA', 'AB']
    """
    names = ("".join(name) for length in count(1) for name in product(ascii_uppercase, repeat=length))
    return list(islice(names, width))


def trimmed(cells: Cells) -> list[str]:
    """A form in which sheets that differ only in spare rows and columns are equal."""
    return [line for row in cells if (line := "\0".join(row).rstrip("\0"))]


def rectangle(rows: Sequence[Sequence[str | float]]) -> Cells:
    """The rows as text, equally long, without empty rows and columns."""
    filled = [column for column in zip_longest(*rows, fillvalue="") if any(cell != "" for cell in column)]
    return [list(map(as_text, row)) for row in zip(*filled, strict=True) if any(cell != "" for cell in row)]


def typed_numbers(cells: Cells, before: Cells, names: Sequence[str], choices: Mapping[str, str]) -> Cells:
    """An editor's cells when every one must be a number. Refuses the first that is not, by row and column."""
    rows = edited_rows(cells, before)
    if not rows:
        return []
    built, _ = columns.build(Layout(tuple(names), rows, []), choices)
    for column in built:
        unread = np.isnan(column.values) | (column.kind == "date")
        if unread.any():
            first = int(unread.argmax())
            line, cell = rows[first][0], column.cells[first]
            raise Refusal(
                "cell_not_number" if cell else "cell_empty", row=line, column=column.name, cell=cell[:40]
            )
    return [list(map(write_number, row)) for row in zip(*(column.values for column in built), strict=True)]
