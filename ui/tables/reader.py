"""The one reader of every upload, paste and `--data`."""

from collections.abc import Mapping

import numpy as np

from occamlab.core.errors import Refusal

from . import columns, dates, delimited, layout, limits, workbook
from .layout import Row, as_text
from .table import Table

# What a visitor may decide instead of the reader: the allowed values, or None for free text.
CHOICES: dict[str, tuple[str, ...] | None] = {
    "sheet": None,
    "encoding": ("utf-8", "gb18030", "big5", "cp1252", "utf-16"),
    "separator": tuple(delimited.SEPARATORS),
    "header": ("yes", "no"),
    "variables": ("columns", "rows"),
    "decimal": ("point", "comma"),
    "dates": dates.ORDERS,
}


def read(data: bytes, name: str, **choices: str | None) -> Table:
    """The table in a file or in pasted text.

    Raises `Refusal`. For an ambiguous file its details have `choice`, one of `CHOICES`, and its `options`.
    """
    rows, made, sheets = split(data, **choices)
    return from_rows(rows, name, made, sheets)


def from_rows(rows: list[Row], name: str, choices: Mapping[str, str], sheets: tuple[str, ...] = ()) -> Table:
    """The table among rows that are already split into cells, none of them empty."""
    if not rows:
        raise Refusal("file_empty")
    made = dict(choices)
    if "variables" not in made:
        made["variables"] = "rows" if layout.runs_across(rows) else "columns"
    if made["variables"] == "rows":
        rows = layout.transposed(rows)
    limits.check(columns=(width := max(len(cells) for _, cells in rows)), cells=width * len(rows))
    found = layout.find(rows, made.get("header"), made.get("separator"))
    limits.check(rows=len(found.body))
    built, understood = columns.build(found, made)
    return Table(
        name=name,
        columns=built,
        rows=np.array([line for line, _ in found.body]),
        understood={**understood, **made, "header": "yes" if found.header else "no"},
        skipped=tuple((line, " ".join(map(as_text, cells)).strip()) for line, cells in found.skipped),
        sheets=sheets,
        empty=columns.empty_names(found),
    )


def split(data: bytes, **choices: str | None) -> tuple[list[Row], dict[str, str], tuple[str, ...]]:
    """The rows that hold anything, the choices made so far, and a workbook's sheets."""
    made = {choice: value for choice, value in choices.items() if value}
    for choice, value in made.items():
        if value not in (CHOICES[choice] or (value,)):
            raise Refusal(
                "file_bad_choice", option=choice, value=value, allowed=", ".join(CHOICES[choice] or ())
            )
    limits.check(megabytes=len(data) / limits.MEGABYTE)
    separator = made.pop("separator", None)
    sheets: tuple[str, ...] = ()
    if workbook.is_workbook(data):
        rows, made["sheet"], sheets = workbook.split(data, made.get("sheet"))
    else:
        rows, made["separator"] = delimited.split(delimited.decode(data, made.get("encoding")), separator)
    rows = [row for row in rows if row[1].count("") < len(row[1])]
    if not rows:
        raise Refusal("file_empty")
    if not separator and all(
        isinstance(cells[0], str) and cells.count("") == len(cells) - 1 and cells[0] for _, cells in rows
    ):
        # A CSV file that a spreadsheet opened with the wrong separator has each line in one cell.
        again, inner = delimited.split(
            "\n".join(as_text(cells[0]).replace("\n", " ") for _, cells in rows), None
        )
        last = again[-1][1]
        if len(last) > 1 and (inner != "space" or all(map(layout.is_value, last))):
            rows = [(rows[line - 1][0], cells) for line, cells in again if any(cells)] or rows
            made["separator"] = inner
    return rows, made, sheets
