"""Cells become columns: each gets a name, a kind and its values."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count, zip_longest
from typing import cast

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.core.errors import Refusal

from . import codes, dates, numerals
from .cells import SAMPLE, as_text, is_blank, is_value
from .layout import Layout
from .names import DELETED
from .numerals import Cell, Readings
from .table import Column, some

_UNNAMED = re.compile(r"(Unnamed: \d+(\.\d+)?|\.\.\.1)?")
_COMPACT_DATE = re.compile(r"(19|20)\d{6}")
_DEFUSED = re.compile(r"^'(?=[=+\-@])")  # as `writer` and others keep text from running as a formula


def build(
    layout: Layout, choices: Mapping[str, str], *, as_words: bool = False
) -> tuple[tuple[Column, ...], dict[str, str]]:
    """The columns that hold anything, and the decimal mark and date order that they were read with."""
    header = [" ".join(_text(cell).split()) for cell in (layout.header[1] if layout.header else ())]
    everything = list(zip_longest(*(cells for _, cells in layout.body), fillvalue=""))
    everything += [("",) * len(layout.body)] * (len(header) - len(everything))
    header += [""] * (len(everything) - len(header))
    places = [
        j for j, cells in enumerate(everything) if cells.count("") < len(cells) or (as_words and header[j])
    ]
    table = dict(zip(_unique([header[j] for j in places]), (everything[j] for j in places), strict=True))
    lines = [line for line, _ in layout.body]
    stated = codes.stated(" ".join(map(as_text, cells)) for (_, cells), _ in layout.around)

    kinds = {name: _kind(cells) for name, cells in table.items()}
    readings = {name: numerals.readings(table[name]) for name in table if kinds[name] == "number"}
    proven = frozenset().union(*(reading.marks for reading in readings.values()))
    columns: list[Column] = []
    understood = {"decimal": next(iter(proven))} if len(proven) == 1 else {}
    for place, (name, cells) in zip(places, table.items(), strict=True):
        values, origin = np.full(len(cells), np.nan), None
        if name in readings:
            mark = choices.get("decimal") or _mark(readings[name], proven, choices.get("separator"))
            if (i := readings[name].in_doubt) is not None and not as_words:
                if not mark:
                    where = {"row": lines[i], "column": name, "cell": cells[i]}
                    raise Refusal("file_which_decimal", choice="decimal", options=("point", "comma"), **where)
                understood["decimal"] = mark
            values = readings[name].values(mark or "point")
        elif kinds[name] == "date" and not as_words:
            seconds, order = _seconds(name, cells, lines, choices.get("dates"))
            values, origin = dates.days_since_first(seconds)
            understood |= {"dates": order} if order else {}
        is_unnamed = bool(layout.header and _UNNAMED.fullmatch(header[place]))
        is_index = is_unnamed and all(column.is_index for column in columns) and _counts_rows(values)
        column = Column(
            name=name,
            kind="text" if as_words or np.isnan(values).all() else "date" if origin else "number",
            cells=tuple(map(_text, cells)) if kinds[name] == "text" else _packed(cells),
            values=values,
            place=place,
            origin=origin,
            is_index=is_index and not origin,
        )
        if column.kind == "number":
            column = _as_months(column, choices.get("months"))
        columns.append(
            column if column.kind == "text" else _voided(column, lines, stated, choices.get("missing"))
        )
    return tuple(columns), understood


def _as_months(column: Column, answer: str | None) -> Column:
    """2023.10 is October if the months follow one another. Otherwise it may as well be a number."""
    if answer == "no" or (months := dates.months(column.cells, column.values)) is None:
        return column
    known = months[~np.isnan(months)]
    crosses_a_year = len(np.unique(known // 12)) > 1
    follow = np.mean(np.abs(np.diff(np.unique(known))) == 1) > 0.7
    # Within a year the numbers are in the order of the months, unless 2023.9 comes before 2023.10.
    in_order = (np.diff(column.values[~np.isnan(months)][known.argsort()]) >= 0).all()
    if answer == "yes" or (follow and (crosses_a_year or not in_order)):
        values, origin = dates.days_since_first(dates.month_seconds(months))
        return replace(column, kind="date", values=values, origin=origin)
    if not crosses_a_year:
        return column
    where = {"column": column.name, "cells": some(filter(None, column.cells[:4]))}
    return replace(
        column, doubt=Refusal("file_which_months", choice="months", options=("yes", "no"), **where)
    )


def _voided(column: Column, lines: list[int], stated: set[float], answer: str | None) -> Column:
    """The column without the codes that the file or its owner says are missing values."""
    found = codes.suspected(column.values, stated) if column.kind == "number" and answer != "use" else []
    sure = [code for code in found if answer or code in stated]
    voided = np.isin(column.values, sure)
    for i in np.flatnonzero(np.isnan(column.values)).tolist():
        voided[i] = column.cells[i] == DELETED
    if voided.any():
        column = replace(column, values=np.where(voided, np.nan, column.values), voided=voided)
    if unsure := [code for code in found if code not in sure]:
        i = int(np.argmax(column.values == unsure[0]))
        where = {"row": str(lines[i]), "column": column.name, "cell": column.cells[i]}
        return replace(
            column, doubt=Refusal("file_which_missing", choice="missing", options=("leave", "use"), **where)
        )
    return column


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
    if all(map(_COMPACT_DATE.fullmatch, texts)):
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
    """The last may be a word, as where pandas adds its margins."""
    numbers = values[:-1] if len(values) > 2 else values
    return bool(np.all((numbers >= 0) & (numbers == np.round(numbers))))
