"""Columns that only tell rows apart, so that nothing should be learned from them."""

from collections.abc import Sequence

import numpy as np

from .names import names_axis, names_fold, names_identifier
from .table import Column

FEWEST_DISTINCT_WORDS = 8
_YEARS = (1500, 2200)


def is_whole(column: Column) -> bool:
    values = column.values[np.isfinite(column.values)]
    return column.kind != "date" and len(values) > 0 and bool((values == np.round(values)).all())


def counts(column: Column) -> bool:
    """Whether it goes up by one from row to row."""
    return len(column.values) > 2 and is_whole(column) and bool((np.diff(column.values) == 1).all())


def cycles(column: Column) -> bool:
    """Whether it numbers folds or repeats: 1, 2, 3, 1, 2, 3 or 1, 1, 2, 2."""
    values = column.values
    if len(values) < 3 or values[0] not in (0, 1) or column.variety < 2:
        return False
    steps = np.diff(values)
    return bool(((steps == 0) | (steps == 1) | (values[1:] == values[0])).all())


def is_identifier(column: Column) -> bool:
    """Beyond doubt: an index, a name that says so, or words of which no two are alike."""
    if column.is_index or (names_fold(column.name) and is_whole(column)):
        return True
    if names_identifier(column.name):
        return (column.kind == "text" or is_whole(column)) and column.variety >= min(3, len(column.values))
    return column.kind == "text" and column.variety == len(column.cells) >= FEWEST_DISTINCT_WORDS


def numbers_the_rows(name: str, cells: Sequence[str], *, is_first: bool) -> bool:
    """For the words of a link, where nobody can be asked: a name that says so, or 1, 2, 3, 4 first."""
    counting = [str(row) for row in range(1, len(cells) + 1)]
    if is_first and list(cells) == counting and len(cells) > (3 if name else 1):
        return True
    return names_identifier(name) and len(set(cells)) == len(cells) > 0


def may_be_identifier(column: Column) -> bool:
    """Row numbers or serial numbers under a name that says nothing either way."""
    if column.kind == "text" and not is_whole(column):
        return column.variety == len(column.cells) > 3
    if (
        not is_whole(column)
        or (names_axis(column.name) and column.kind != "text")
        or _YEARS[0] < np.nanmin(column.values) < _YEARS[1]
    ):
        return False
    values = np.sort(column.values)
    if len(values) < 3 or column.variety < len(values):
        return False
    is_dense = values[-1] - values[0] < 1.2 * len(values) and (len(values) > 5 or counts(column))
    is_serial = values[0] >= 1e5 and values[-1] - values[0] < 1e-3 * values[0]
    # Such as the rows 1, 2, 3, 6, 7, 10 of a longer table.
    steps = np.diff(column.values)
    is_excerpt = len(values) > 5 and values[0] == 1 and (steps > 0).all() and np.mean(steps == 1) >= 0.5
    return bool(is_dense or is_serial or is_excerpt)
