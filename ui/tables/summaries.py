"""Rows and columns that sum up the others: totals, means, extremes and mean ranks, told by their values.

A row may equal the mean of the others by chance, so it is left out unasked only where its label agrees.
"""

import re
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from occamlab.core.arrays import Floats

from .identifiers import counts, is_identifier
from .names import hints_at_summary, names_summary
from .table import Column, Table

LONGEST_BLOCK = 8  # summary rows under a table
MOST_ROWS_WITH_SUBTOTALS = 2000
MOST_COLUMNS = 30  # that are looked at
SUSPICIOUS, BEYOND_DOUBT = 1e-2, 1e-4  # chances that a row of data would match as well

Label = Literal["named", "odd", "free", "regular", "none"]
_Statistic = Callable[[Floats], Floats]


def _mean_ranks(scores: Floats) -> Floats:
    lower = (scores[:, :, None] > scores[:, None, :]).sum(axis=2)
    tied = (scores[:, :, None] == scores[:, None, :]).sum(axis=2)
    ranks: Floats = (lower + (tied + 1) / 2).mean(axis=0)
    return ranks


def _sum(rows: Floats) -> Floats:
    return np.nansum(rows, axis=0)


def _mean(rows: Floats) -> Floats:
    return np.nanmean(rows, axis=0)


_OF_LONG_TABLES: list[_Statistic] = [_sum, _mean]
_RANKS: list[_Statistic] = [
    _mean_ranks,
    lambda rows: _mean_ranks(-rows),
    lambda rows: len(rows) * _mean_ranks(rows),
    lambda rows: len(rows) * _mean_ranks(-rows),
]
_TELLING = _OF_LONG_TABLES + _RANKS
# A row of data is often the largest or the middle one, so these count only beside other evidence.
_COMMON: list[_Statistic] = [
    lambda rows: np.nanmax(rows, axis=0),
    lambda rows: np.nanmin(rows, axis=0),
    lambda rows: np.nanmedian(rows, axis=0),
    lambda rows: np.nanstd(rows, axis=0),
    lambda rows: np.nanstd(rows, axis=0, ddof=1),
]
_DIFFERENCES: list[_Statistic] = [lambda rows: rows[0] - rows[1], lambda rows: rows[1] - rows[0]]


def _rounding(values: Floats) -> Floats:
    """Half a unit in the last decimal place that any of the values uses, for each column."""
    scaled = values[..., None] * 10.0 ** np.arange(10)
    fits = ~(np.abs(scaled - np.round(scaled)) > 1e-6)
    places = np.where(fits.all(axis=0).any(axis=-1), fits.all(axis=0).argmax(axis=-1), 10)
    return 0.5001 * 10.0**-places


def _chances(row: Floats, others: Floats, statistic: _Statistic, *, is_rounded: bool = False) -> Floats:
    """For each column, how likely a value of data is to match as well as the row's does; inf if it does not.

    A row that `is_rounded` may have fewer decimal places than the others.
    """
    reach = np.nanmax(others, axis=0) - np.nanmin(others, axis=0)
    shown = np.vstack([row, others[:20]]) if statistic in _OF_LONG_TABLES else row[None]
    allowed = slack = np.maximum(_rounding(shown), 1e-9 * np.abs(row))
    if is_rounded:
        allowed = np.maximum(slack, np.minimum(_rounding(row[None]), reach / 4))
    elif statistic in _RANKS:  # 2 beside 1.2 is 2.0
        slack = np.full_like(slack, slack.min())
    chances = np.minimum(1, 3 * slack / np.maximum(reach + np.abs(row - _mean(others)), slack))
    return np.where(np.abs(statistic(others) - row) <= allowed, chances, np.inf)


def _chance(row: Floats, others: Floats, statistics: Sequence[_Statistic]) -> float:
    """How likely a row of data is to match a statistic as well as this one does; inf if it does not."""
    filled = np.isfinite(row) & np.isfinite(others).any(axis=0)
    if not filled.any():
        return np.inf
    row, others = row[filled], others[:, filled]
    by_statistic = {statistic: _chances(row, others, statistic) for statistic in statistics}
    chances = [float(each.prod()) for each in by_statistic.values()]
    if _sum in statistics and _mean in statistics and len(others) > 2:
        # One row may round its means, or sum the amounts and give something else for the prices.
        sums, means = by_statistic[_sum], _chances(row, others, _mean, is_rounded=True)
        loose = float(min(np.minimum(sums, means).prod(), sums.min() * len(row)))
        chances += [max(loose, BEYOND_DOUBT)] if loose < SUSPICIOUS else []
    return min(chances)


def _shape(cell: str) -> str:
    return re.sub(r"\d+", "0", cell)


@dataclass(frozen=True)
class _Labels:
    """The cells that name the rows, and the form that most of them share, such as `D0` for D1, D2, D3."""

    cells: Sequence[str]
    usual: str | None

    @classmethod
    def of(cls, column: Column | None) -> "_Labels":
        cells = () if column is None else column.cells
        shapes = Counter(map(_shape, cells[:200]))
        usual, times = shapes.most_common(1)[0] if shapes else ("", 0)
        return cls(cells, usual if "0" in usual and 2 * times > shapes.total() else None)

    def kind(self, i: int) -> Label:
        if not len(self.cells):
            return "none"
        cell = self.cells[i]
        if not cell and all(self.cells[:3]):
            return "odd"
        if self.usual is not None and _shape(cell) == self.usual:
            return "regular"
        if list(self.cells[:200]).count(cell) > 1:  # "average" in many rows is a grade
            return "regular"
        if names_summary(cell):
            return "named"
        return "free" if self.usual is None and not hints_at_summary(cell) else "odd"


def _is_summary(label: Label, chance: float) -> bool | None:
    """None where only the table's owner can tell."""
    if label == "regular" or chance > 1:
        return label == "named"
    if label in ("named", "odd") or (label == "free" and chance < BEYOND_DOUBT):
        return True
    return None if chance < SUSPICIOUS else False


def summary_rows(table: Table) -> tuple[list[int], list[int]]:
    """The numbers of the rows that sum up the others, and of those that may."""
    keys = [c for c in table.columns[:3] if c.kind != "number" or is_identifier(c) or _has_word_at_end(c)]
    measured = [c for c in table.columns if c.kind == "number" and c not in keys][:MOST_COLUMNS]
    if not measured or len(table) < 3:
        return [], []
    # Under a column that counts 1, 2, 3, the next number is no total, whatever stands beside it.
    counting = [c for c in measured if counts(c)]
    labels = _Labels.of(next(iter(keys + counting), None))
    values = np.column_stack([column.values for column in measured])
    with warnings.catch_warnings(action="ignore"):  # empty columns, and numbers that overflow
        found = dict(_subtotals(values, labels))
        places = [i for i in range(len(table)) if i not in found]
        found |= _block_below(values, labels, places) or _total_above(values, labels, places)
    sure, unsure = ([int(table.rows[i]) for i in sorted(found) if found[i] is how] for how in (True, None))
    return sure, unsure


def _has_word_at_end(column: Column) -> bool:
    """As a column of years or sizes has, above "Overall"."""
    return column.place == 0 and bool(np.isnan(column.values[-1]) and np.isfinite(column.values[:2]).all())


def _block_below(values: Floats, labels: _Labels, places: list[int]) -> dict[int, bool | None]:
    telling = _TELLING if len(places) <= MOST_ROWS_WITH_SUBTOTALS else _OF_LONG_TABLES
    for cut in range(max(2, len(places) - LONGEST_BLOCK), len(places)):
        kinds = {i: labels.kind(i) for i in places[cut:]}
        if "regular" in kinds.values():
            continue
        above = values[places[:cut]]
        is_long_and_bare = len(kinds) > 2 and "none" in kinds.values()
        if is_long_and_bare and any(_chance(values[i], above, telling + _COMMON) > 1 for i in kinds):
            continue
        found = {i: _is_summary(kind, _chance(values[i], above, telling)) for i, kind in kinds.items()}
        # Under bare pairs of x and y, a row unlike the rest is merely a far point.
        for i in (
            i for i, how in found.items() if how is False and (kinds[i] != "none" or values.shape[1] > 2)
        ):
            if _is_foreign(values[i], above) or (
                kinds[i] == "odd" and labels.cells[i] and np.isfinite(values[i]).any()
            ):
                found[i] = None
        if all(how is False for how in found.values()):
            continue
        for i in (i for i, how in found.items() if not how and kinds[i] != "none"):
            if _chance(values[i], above, _COMMON) <= 1:
                found[i] = kinds[i] == "odd" or None
        if found[places[cut]] is not False:
            # What stands under a total is hardly data.
            return {i: how or None for i, how in found.items()}
    return {}


def _is_foreign(row: Floats, above: Floats) -> bool:
    """Such as a count of wins under accuracies: it matches no statistic, and yet is unlike the data."""
    low, high = np.nanmin(above, axis=0), np.nanmax(above, axis=0)
    is_count = (row == row.round()).all() and np.nanmean(above != above.round()) > 0.5
    is_far = np.maximum(low - row, row - high) > high - low
    is_rescaled = high.max() <= 1 < row.max() or 0 <= row.min() <= row.max() <= 1 < low.min()
    return len(above) > 2 and len(row) > 1 and bool(2 * is_far.sum() > len(row) and (is_count or is_rescaled))


def _total_above(values: Floats, labels: _Labels, places: list[int]) -> dict[int, bool | None]:
    """A yearbook gives the whole country first."""
    if len(places) < 4 or (kind := labels.kind(places[0])) == "regular":
        return {}
    statistics = _OF_LONG_TABLES if kind in ("named", "odd") else [_sum]
    how = _is_summary(kind, _chance(values[places[0]], values[places[1:]], statistics))
    if how is False and kind == "free":
        how = None if _chance(values[places[0]], values[places[1:]], [_mean]) < BEYOND_DOUBT else False
    return {} if how is False else {places[0]: how}


def _subtotals(values: Floats, labels: _Labels) -> Iterator[tuple[int, bool | None]]:
    """Rows among the data that add up or average three or more rows since the last such."""
    if len(values) > MOST_ROWS_WITH_SUBTOTALS or values.shape[1] < 2 or not len(labels.cells):
        return
    running, start = np.nancumsum(values, axis=0) - np.nan_to_num(values), 0
    for i in range(3, len(values)):
        if i - start < 3:
            continue
        group = running[i] - running[start]
        if (np.abs(group - values[i]) < 1e-9 * np.abs(group)).all():
            how = _is_summary(labels.kind(i), _chance(values[i], values[start:i], [_sum]))
        elif hints_at_summary(labels.cells[i]) and _sums_up(values[i], values[start:i]):
            how = _is_summary(labels.kind(i), 0)
        else:
            continue
        if how is not False and (start or i < len(values) - LONGEST_BLOCK or _repeats(values, i)):
            yield i, how
            start = i + 1


def _sums_up(row: Floats, others: Floats) -> bool:
    return _chance(row, others, _OF_LONG_TABLES) < SUSPICIOUS


def _repeats(values: Floats, i: int) -> bool:
    """Whether a later row sums up those since this one, so that this is a subtotal and not the total."""
    return any(
        np.allclose(_sum(values[i + 1 : j]), values[j]) or _sums_up(values[j], values[i + 1 : j])
        for j in range(i + 3, len(values))
    )


def summary_columns(
    columns: Sequence[Column], suspicious: float = SUSPICIOUS
) -> tuple[list[Column], list[Column]]:
    """Among columns of like numbers, those that sum up the others, and those that may."""
    sure = [column for column in columns if names_summary(column.name)]
    if len(rest := [column for column in columns if column not in sure]) < 2:
        return [], []
    if len(rest) == 2:
        return sure, []
    values = np.vstack([column.values[:MOST_COLUMNS] for column in rest])
    with warnings.catch_warnings(action="ignore"):
        # A mean stands last or first, and the best score of each row last.
        last = _chance(values[-1], values[:-1], _OF_LONG_TABLES + _DIFFERENCES)
        first = _chance(values[0], values[1:], _OF_LONG_TABLES)
        is_copy = any(np.array_equal(values[-1], other, equal_nan=True) for other in values[:-1])
        is_extreme = not is_copy and _chance(values[-1], values[:-1], _COMMON[:2]) < SUSPICIOUS
    if last < suspicious or is_extreme:
        return sure, rest[-1:]
    return sure, rest[:1] if first < SUSPICIOUS else []
