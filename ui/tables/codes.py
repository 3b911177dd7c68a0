"""Numbers such as −99.99 that stand for a missing value."""

import re
from collections.abc import Iterable

import numpy as np

from occamlab.core.arrays import Floats

_NINES = re.compile(
    r"-?(9{2,}(\.9+)?|999\.25|9{3,}[678]|9\.9{2,}|8{3,}|7{3,}|3276[78]|65535|1e\+?[23]\d)|-10{2,}"
)
_POWER_OF_TEN = re.compile(r"10{3,}")
_SMALL = (-9, -1, 0)  # these are often data, so they must lie much farther out
_MENTION = re.compile(r"missing|no data|not available|\bna\b|缺[失测考]|无效|无数据", re.IGNORECASE)


def stated(notes: Iterable[str]) -> set[float]:
    """The numbers in the lines around a table that speak of missing values."""
    lines = (note.replace("−", "-") for note in notes if _MENTION.search(note))
    return {float(number) for line in lines for number in re.findall(r"(?<![\w.])-?\d+(?:\.\d+)?", line)}


def suspected(values: Floats, known: set[float]) -> list[float]:
    """The round codes that lie far outside the rest of a column. One that is `known` need only be outside."""
    distinct = np.unique(values[np.isfinite(values)])
    ends = {*distinct[:2].tolist(), *distinct[-2:].tolist()}
    nines = {value for value in ends if _NINES.fullmatch(f"{value:.15g}")}
    powers = {value for value in ends if _POWER_OF_TEN.fullmatch(f"{value:.15g}")}
    found: list[float] = []
    for code in sorted(nines | powers | ends.intersection(_SMALL), key=abs, reverse=True):
        rest = distinct[~np.isin(distinct, [code, *found, *(c for c in nines if abs(c) >= 999)])]
        if len(rest) < (3 if code in nines or code in known else 5):
            continue
        gap, reach = max(rest[0] - code, code - rest[-1]), rest[-1] - rest[0]
        if code in known:
            least = 0.0
        elif code in powers:  # 1, 10, 100, 1000 is data
            least = 100.0
        elif code < 0 <= rest[0]:  # the only negative value
            least = 0.0 if code in nines else 1.0
        else:
            least = 1.0 if code in nines else 5.0
        if gap > least * reach:
            found.append(code)
    return found
