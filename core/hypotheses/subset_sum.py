"""Subset sum, a problem in NP: an answer is quick to check, and no quick way to find one is known."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..arrays import Ints

MAX_NUMBERS = 32


@dataclass(frozen=True)
class Puzzle:
    """Which of the numbers add up to the total?"""

    numbers: Ints
    total: int


@dataclass(frozen=True)
class Solution:
    """The first answer in counting order, and the steps that it costs each method."""

    chosen: list[bool]
    check_steps: int
    halves_steps: int
    exhaustive_steps: int


def puzzle(n: int, rng: np.random.Generator) -> Puzzle:
    """A solvable puzzle. Its numbers have n bits, since small numbers would let a table of sums solve it."""
    sizes, coins = rng.random((n, 2)).T
    numbers = 1 + (sizes * 2**n).astype(np.int64)
    return Puzzle(numbers, int(numbers[coins <= max(0.5, coins.min())].sum()))


def check(problem: Puzzle, chosen: Sequence[bool]) -> bool:
    """One step for each number: add it if it is chosen."""
    return int(problem.numbers @ np.array(chosen)) == problem.total


def _subset_sums(numbers: Ints) -> Ints:
    sums = np.zeros(1, dtype=np.int64)
    for number in numbers:
        sums = np.concatenate([sums, sums + number])
    return sums


def solve(problem: Puzzle) -> Solution | None:
    """Meet in the middle: tabulate the sums of the first half, and look up what each other sum lacks.

    A step is one subset's sum. Read as a binary number, the answer also tells exactly how many subsets an
    exhaustive search tries before it stops, so that search need not be waited for.

    >>> solve(Puzzle(np.array([3, 9, 8, 4]), 11))
    Solution(chosen=[True, False, True, False], check_steps=4, halves_steps=6, exhaustive_steps=6)
    """
    n = len(problem.numbers)
    low, high = _subset_sums(problem.numbers[: n // 2]), _subset_sums(problem.numbers[n // 2 :])
    matches = np.flatnonzero(np.isin(problem.total - high, low))
    if not len(matches):
        return None
    upper = int(matches[0])
    subset = upper * len(low) + int(np.argmax(low == problem.total - high[upper]))
    return Solution([bool(subset >> i & 1) for i in range(n)], n, len(low) + upper + 1, subset + 1)
