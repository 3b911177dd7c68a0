"""The sealed test set and the folds: stratified by class, and never parting a group of rows."""

from itertools import combinations

import numpy as np

from ..arrays import Floats, Ints
from ..errors import Refusal

TEST = 0
"""The part that is sealed. The folds are parts 1, 2, …"""


def deal(strata: Ints, groups: Ints, *, test_share: float, folds: int, rng: np.random.Generator) -> Ints:
    """Each row's part. The groups are shuffled, sorted by class, and dealt like cards.

    >>> rows = np.arange(10)
    >>> np.bincount(deal(0 * rows, rows, test_share=0.2, folds=4, rng=np.random.default_rng(0))).tolist()
    [2, 2, 2, 2, 2]
    """
    _, first, member_of = np.unique(groups, return_index=True, return_inverse=True)
    order = rng.permutation(len(first))
    order = order[np.argsort(strata[first][order], kind="stable")]
    sealed = np.diff(np.floor(np.arange(len(order) + 1) * test_share + 0.5)) > 0
    if not sealed.any() or np.count_nonzero(~sealed) < folds:
        raise Refusal("too_few_to_deal", count=len(order), folds=folds)
    parts = np.full(len(order), TEST, dtype=np.int64)
    parts[order[~sealed]] = 1 + np.arange(np.count_nonzero(~sealed)) % folds
    return parts[member_of]


def held_out(folds: int) -> list[tuple[int, ...]]:
    """What nested cross-validation leaves out of its training sets: each fold, then each pair.

    The fit without folds 1 and 2 serves twice: fold 2 tunes for fold 1, and fold 1 for fold 2.

    >>> held_out(3)
    [(1,), (2,), (3,), (1, 2), (1, 3), (2, 3)]
    """
    return [held for size in (1, 2) for held in combinations(range(1, folds + 1), size)]


def spread_evenly(strata: Ints, rng: np.random.Generator) -> Ints:
    """A random order of the rows whose every beginning has the classes in their usual shares."""
    order = rng.permutation(len(strata))
    place: Floats = np.empty(len(strata))
    for stratum in np.unique(strata):
        members = strata[order] == stratum
        place[members] = np.arange(members.sum()) / members.sum()
    return order[np.argsort(place, kind="stable")]
