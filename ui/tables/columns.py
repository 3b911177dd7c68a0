"""Cells become columns: each gets a name, a kind and its values."""

import re
from collections.abc import Mapping, Sequence
from itertools import count, zip_longest
from typing import cast

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.core.errors import Refusal

from . import dates, numerals
from .layout import SAMPLE, Layout, as_text, is_blank, is_value
from .numerals import Cell, Readings
from .table import Column

_UNNAMED = re.compile(r"(Unnamed: \d+(\.\d+)?|\.\.\.1)?")
_COMPACT_DATE = re.compile(r"(19|20)\d{6}")
_COMPACT_MONTH = re.compile(r"(19|20)\d\d\.?\d\d")
_DEFUSED = re.compile(r"^'(?=[=+\-@])")  # as `writer` and others keep text from running as a formula


def build(layout: Layout, choices: Mapping[str, str]) -> tuple[tuple[Column, ...], dict[str, str]]:
    """The columns that hold anything, and the decimal mark and date order that they were read with."""
    header = [" ".join(_text(cell).split()) for cell in layout.header or ()]
    everything = zip_longest(*(cells for _, cells in layout.body), fillvalue="")
    filled = {j: cells for j, cells in enumerate(everything) if cells.count("") < len(cells)}
    given = [header[j] if j < len(header) else "" for j in filled]
    table = dict(zip(_unique(given), filled.values(), strict=True))
    lines = [line for line, _ in layout.body]

    kinds = {name: _kind(cells) for name, cells in table.items()}
    readings = {name: numerals.readings(table[name]) for name in table if kinds[name] == "number"}
    proven = frozenset().union(*(reading.marks for reading in readings.values()))
    columns: list[Column] = []
    understood = {"decimal": next(iter(proven))} if len(proven) == 1 else {}
    for name, cells in table.items():
        values, origin = np.full(len(cells), np.nan), None
        if name in readings:
            mark = choices.get("decimal") or _mark(readings[name], proven, choices.get("separator"))
            if (i := readings[name].in_doubt) is not None:
                if not mark:
                    where = {"row": lines[i], "column": name, "cell": cells[i]}
                    raise Refusal("file_which_decimal", choice="decimal", options=("point", "comma"), **where)
                understood["decimal"] = mark
            values = readings[name].values(mark or "point")
        elif kinds[name] == "date":
            seconds, order = _seconds(name, cells, lines, choices.get("dates"))
            values, origin = dates.days_since_first(seconds)
            understood |= {"dates": order} if order else {}
        is_unnamed = bool(header and _UNNAMED.fullmatch(given[len(columns)]))
        is_index = is_unnamed and all(column.is_index for column in columns) and _counts_rows(values)
        columns.append(
            Column(
                name=name,
                kind="text" if np.isnan(values).all() else "date" if origin else "number",
                cells=tuple(map(_text, cells)) if kinds[name] == "text" else _packed(cells),
                values=values,
                origin=origin,
                is_index=is_index and not origin,
            )
        )
    return tuple(columns), understood


def empty_names(layout: Layout) -> tuple[str, ...]:
    """The names with nothing under them."""
    return tuple(
        _text(name)
        for j, name in enumerate(layout.header or ())
        if name != "" and all(cells[j : j + 1] in ((), ("",)) for _, cells in layout.body)
    )


def _packed(cells: Sequence[Cell]) -> Sequence[str]:
    """In a quarter of the memory that so many strings would take while the visitor stays."""
    return cast(Sequence[str], np.array(list(map(as_text, cells)), dtype=np.dtypes.StringDType()))


def _text(cell: Cell) -> str:
    text = as_text(cell)
    return _DEFUSED.sub("", text) if text.startswith("'") else text


def _unique(given: list[str]) -> list[str]:
    """`#2` for a second column without a name, and `y (2)` for a second `y`."""
    names: dict[str, None] = {}
    for j, text in enumerate(given, 1):
        name = text.removeprefix("# ") or f"#{j}"
        if name in names:
            name = next(new for n in count(2) if (new := f"{name} ({n})") not in names and new not in given)
        names[name] = None
    return list(names)


def _kind(cells: Sequence[Cell]) -> str:
    """What at least half of the filled cells are, judged from a sample spread over the column."""
    filled = [cell for cell in cells if cell != ""]
    sample = [cell for cell in filled[:: len(filled) // SAMPLE + 1] if not is_blank(cell)]
    values = [cell for cell in sample if is_value(cell)]
    if not values or 2 * len(values) < len(sample):
        return "text"
    texts = [as_text(cell) for cell in values]
    # 202312 is a month only beside months of another year: within one it may as well be a number.
    are_months = all(map(_COMPACT_MONTH.fullmatch, texts)) and len({text[:4] for text in texts}) > 1
    if (are_months and len(texts) > 2) or all(map(_COMPACT_DATE.fullmatch, texts)):
        compact = (text for text in set(map(as_text, filled)) if numerals.is_number(text))
        return "date" if all(map(dates.is_date, compact)) else "number"
    return "number" if 2 * sum(map(numerals.is_number, values)) > len(values) else "date"


def _mark(reading: Readings, proven: frozenset[str], separator: str | None) -> str | None:
    """The decimal mark: from the column itself, else from the other columns, else from custom."""
    if marks := reading.marks or proven:
        return next(iter(marks)) if len(marks) == 1 else None
    doubt = reading.in_doubt
    if doubt is None or separator == "comma":
        return "point"
    has_point = abs(reading.point[doubt]) < abs(reading.comma[doubt])
    if separator == "semicolon":
        return None if has_point else "comma"
    return "point" if has_point else None


def _seconds(
    name: str, cells: Sequence[Cell], lines: list[int], order: str | None
) -> tuple[Floats, str | None]:
    """A column of dates in seconds, and the order of their parts where it matters."""
    texts = [as_text(cell) for cell in cells]
    by_order = dates.readings(texts)
    orders = [order] if order in by_order else dates.likely_orders(texts, by_order)
    first = by_order[orders[0]]
    if len(orders) > 1:
        i = int(np.argmax(np.abs(np.nan_to_num(first - by_order[orders[1]])) > 0))
        where = {"row": lines[i], "column": name, "cell": texts[i]}
        raise Refusal("file_which_dates", choice="dates", options=tuple(orders), **where)
    matters = len(by_order) < len(dates.ORDERS) or len({s.tobytes() for s in by_order.values()}) > 1
    return first, orders[0] if matters else None


def _counts_rows(values: Floats) -> bool:
    return bool(np.all((values >= 0) & (values == np.round(values))))
