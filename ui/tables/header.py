"""Which of a file's first rows holds the names of the columns."""

import re
from itertools import zip_longest

import numpy as np

from occamlab.core.errors import Refusal

from .cells import as_text, at, count_filled, is_blank, is_value, is_word
from .names import names_fold, names_summary, names_task
from .numerals import UNIT, Cell, readings

_UNIT = re.compile(rf"[(\[（].*[)\]）]|{UNIT}|[-%元]|")


def header_and_start(
    sample: list[tuple[Cell, ...]], used: list[int], numeric: list[int], header: str | None
) -> tuple[int | None, int]:
    """The places of the header, if there is one, and of the first row of data."""
    # pandas leaves the cell above its index empty, so a header may be one short.
    wide = [
        i
        for i, cells in enumerate(sample)
        if count_filled(cells) >= min(2, len(used)) or (len(cells) == 2 and cells[0] == "" and len(used) == 2)
    ] or [0]
    clean = (
        i for i in wide if not any(map(is_word, at(sample[i], numeric))) and any(map(is_value, sample[i]))
    )
    first = next(clean, None) if numeric else None
    if first is None:
        fullest = max(count_filled(cells) for cells in sample)
        top = next((i for i in wide if count_filled(sample[i]) >= fullest - 1), 0)
        recurs = sum(
            any(cells[j : j + 1] == sample[top][j : j + 1] for cells in sample[top + 1 :]) for j in used
        )
        has_header = header == "yes" if header else 2 * recurs <= len(used)
        return (top, top + 1) if has_header else (None, top)

    above = [i for i in wide if i < first]
    worded = [i for i in above if not any(map(is_value, at(sample[i], numeric)))]
    named = [i for i in worded if any(map(is_word, sample[i]))]
    # Names are unlike each other and the cells below. A row of "absent, absent" under them is data.
    named = [i for i in named if _could_name(sample, i, numeric)] or named[:1]
    named = named or [i for i in above if _heads_numbers(sample[i], numeric)]
    if header == "no" or not named:
        start = above[0] if above else first
        if header == "yes" or (
            not header and _numbers_are_names(sample[start], sample[start + 1 :], numeric)
        ):
            return start, start + 1
        return None, start
    titles = [i for i in named if not all(_UNIT.fullmatch(as_text(cell)) for cell in sample[i])] or named[:1]
    top = max(reversed(titles), key=lambda i: count_filled(at(sample[i], used[1:] or used)))
    # Beside a column of names, a second full row of words is somebody without marks.
    if len(used) > 2 and used[0] not in numeric and top - 1 in titles:
        upper, lower = (at(sample[i], used) for i in (top - 1, top))
        if "" not in upper and "" not in lower:
            return top - 1, top
    filled = (i for i in range(max(named) + 1, first) if not all(map(is_blank, sample[i])))
    return top, next(filled, first)


def _heads_numbers(cells: tuple[Cell, ...], numeric: list[int]) -> bool:
    """Whether a row of words and numbers is a header, as `fold,1,3` and `,0,1,Total` are."""
    first, *rest = at(cells, numeric)
    ends_in_total = bool(rest) and is_word(rest[-1]) and (cells[0] == "" or names_summary(str(rest[-1])))
    return is_word(first) or ends_in_total


def _could_name(sample: list[tuple[Cell, ...]], i: int, numeric: list[int]) -> bool:
    names = [cell for cell in at(sample[i], numeric) if is_word(cell)]
    if all(_UNIT.fullmatch(as_text(cell)) for cell in sample[i]):
        return True
    below = {cell for row in sample[i + 1 :] if row != sample[i] for cell in at(row, numeric)}
    if any(row[0] == sample[i][0] != "" and row != sample[i] for row in sample[i + 1 :]) and 0 not in numeric:
        return False
    is_under_gaps = i > 0 and "" in at(sample[i - 1], numeric)
    return bool(names) and (is_under_gaps or len(set(names)) == len(names)) and not below >= set(names)


def with_merged(sample: list[tuple[Cell, ...]], top: int, start: int, used: list[int]) -> tuple[Cell, ...]:
    """The names, with gaps filled from the other row of a header whose cells are merged over two."""
    names = sample[top]
    for other in (sample[i] for i in (top + 1, top - 1) if 0 <= i < start):
        if count_filled(other) > 1 and "" in at(names, used) and "" in at(other, used):
            upper, lower = (names, other) if other is not sample[top - 1] else (other, names)
            if not all(_UNIT.fullmatch(as_text(cell)) for cell in other):
                return tuple(low or up for up, low in zip_longest(upper, lower, fillvalue=""))
    return names


def _numbers_are_names(cells: tuple[Cell, ...], below: list[tuple[Cell, ...]], numeric: list[int]) -> bool:
    """Whether a first row of numbers is a header: pandas's `,0,1`, `country,2023,2024` or `城市,1月,2月`."""
    texts = [as_text(cell) for cell in cells]
    counting = [str(j) for j in range(len(cells))]
    if len(cells) > 2 and texts == ["", *counting[:-1]]:
        return True
    rest = [as_text(cell) for row in below for cell in at(row, numeric)]
    if len(cells) > 1 and texts == counting and rest and not any(text.lstrip("-").isdigit() for text in rest):
        raise Refusal("file_which_header", choice="header", options=("yes", "no"), cells=", ".join(texts[:6]))
    year = re.compile(r"(19|20)\d\d年?|\d\d?月").fullmatch
    years = [as_text(cell) for cell in at(cells, numeric)]
    if len(years) > 1 and all(map(year, years)) and bool(rest) and not any(map(year, rest)):
        return True
    return _numbers_name_learners(cells, below, numeric)


def _numbers_name_learners(
    cells: tuple[Cell, ...], below: list[tuple[Cell, ...]], numeric: list[int]
) -> bool:
    """As in `dataset,1,3,5`: settings such as k head the columns, and are unlike the scores under them."""
    if len(numeric) < 2 or len(below) < 2:
        return False
    top = readings(at(cells, numeric)).values("point")
    scores = readings([cell for row in below for cell in at(row, numeric)]).values("point")
    if np.isnan(top).any() or np.isnan(scores).all() or len(set(top)) < len(top):
        return False
    corner, rises = as_text(cells[0]) if 0 not in numeric else None, (np.diff(top) > 0).all()
    is_heading = bool(corner and not re.search(r"\d", corner))
    low, high = np.nanmin(scores), np.nanmax(scores)
    apart, is_whole = np.mean(np.maximum(low - top, top - high) > high - low), (top == top.round()).all()
    is_rounder = is_whole and np.nanmean(scores != scores.round()) > 0.5
    if is_heading and (names_task(str(corner)) or names_fold(str(corner))):
        return True
    if corner == "" and all(row[0] for row in below) and (is_rounder or apart):
        return True
    is_unlike = (rises and (is_rounder or apart > 0)) or (is_whole and apart > 0.5)
    is_symbol = len(corner or "") == 1 and all(
        len(as_text(row[0])) > 1 for row in below
    )  # λ, above iris and wine
    is_unlike = is_unlike or (is_symbol and (rises or (np.diff(top) < 0).all()))
    if is_unlike if is_heading else (rises and is_rounder and apart > 0.5):
        shown = ", ".join(map(as_text, cells[:6]))
        raise Refusal("file_which_header", choice="header", options=("yes", "no"), cells=shown)
    return False
