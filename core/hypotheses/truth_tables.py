"""Hypothesis spaces richer than conjunctions: all functions, and disjunctions of up to k conjunctions."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..errors import Refusal
from .concepts import (
    ANY,
    EMPTY,
    Budget,
    Example,
    InputSpace,
    Row,
    Rule,
    Term,
    TruthTable,
    conditions,
    contradictions,
)
from .conjunctions import MAX_STEPS, Conjunctions, Preference, allowed_conditions, most_general

MAX_DISJUNCTION_INPUTS = 64
MAX_UNIONS = 13_000_000
MAX_DISJUNCTIONS = 1_000_000

Masks = NDArray[np.uint64]


@dataclass(frozen=True)
class PowerOfTwo:
    """A count kept as its exponent, because its digits might not fit in memory."""

    exponent: int

    def __str__(self) -> str:
        return f"2^{self.exponent}"


Count = int | PowerOfTwo


def two_to_the(exponent: int) -> Count:
    """An ordinary integer as far as a float can hold every count exactly."""
    return 2**exponent if exponent <= 53 else PowerOfTwo(exponent)


class Functions:
    """Every way of answering yes or no to each input: 2^(∏Nᵢ). The all-no function, ∅, is number 0.

    >>> Functions([["female", "male"], ["high", "middle", "low"]]).size
    64
    """

    def __init__(self, domains: Iterable[Iterable[Hashable]]) -> None:
        self.inputs = InputSpace(domains)
        self.size = two_to_the(self.inputs.size)

    def __getitem__(self, number: int) -> TruthTable:
        if number >> self.inputs.size:
            raise IndexError(number)
        return TruthTable(self.inputs, number)

    def version_space(self, rows: Iterable[Iterable[Hashable]], labels: Iterable[Any]) -> "FreeAnswers":
        return FreeAnswers(self.inputs, self.inputs.examples(rows, labels))


class FreeAnswers:
    """The consistent functions: each example fixes one answer, and every other answer stays free."""

    def __init__(self, inputs: InputSpace, examples: Sequence[Example]) -> None:
        self.inputs, self._examples, self._known = inputs, examples, dict(examples)
        self._free = inputs.size - len(self._known)
        self.size = 0 if contradictions(examples) else two_to_the(self._free)

    def __getitem__(self, number: int) -> TruthTable:
        """The bits of `number` are the answers for the unseen inputs."""
        if not self.size or number >> self._free:
            raise IndexError(number)
        self.inputs.require_tabulated()
        for position, label in sorted((self.inputs.index(row), label) for row, label in self._known.items()):
            above, below = divmod(number, 1 << position)
            number = (above << 1 | label) << position | below
        return TruthTable(self.inputs, number)

    def yes_share(self, row: Row) -> float | None:
        """Changing an unseen answer pairs each survivor with another, so that vote always ties."""
        return float(self._known.get(row, 0.5)) if self.size else None

    def preferred(self, preference: Preference) -> Sequence[Rule | TruthTable]:
        if not self.size:
            return []
        self.inputs.require_tabulated()
        if preference == "shortest":
            return shortest_rules(self.inputs, self._examples)
        return [self[0 if preference == "specific" else 2**self._free - 1]]


class Disjunctions:
    """ORs of at most k conjunctions. Two that give the same answers are one hypothesis.

    >>> [Disjunctions([["female", "male"], ["high", "middle", "low"]], k).size for k in (1, 2, 3)]
    [13, 46, 64]
    """

    def __init__(self, domains: Iterable[Iterable[Hashable]], k: int) -> None:
        self.inputs, self.k = InputSpace(domains), k
        self.inputs.require_tabulated(MAX_DISJUNCTION_INPUTS)
        self.masks, sizes = _enumerate_unions(self.inputs.shape)
        if k >= len(sizes) and sizes[-1] < 2**self.inputs.size:
            raise Refusal("too_many_disjunctions", k=k, most=len(sizes) - 1)
        self.size = sizes[min(k, len(sizes) - 1)]
        self.masks = self.masks[: self.size]

    def __getitem__(self, number: int) -> TruthTable:
        return TruthTable(self.inputs, int(self.masks[number]))

    def version_space(self, rows: Iterable[Iterable[Hashable]], labels: Iterable[Any]) -> "ListedSurvivors":
        return ListedSurvivors(self, self.inputs.examples(rows, labels))


class ListedSurvivors:
    """The consistent disjunctions, found by testing every one."""

    def __init__(self, space: Disjunctions, examples: Sequence[Example]) -> None:
        self.inputs, self._k, self._examples = space.inputs, space.k, examples
        yes = self.inputs.mask(*(row for row, label in examples if label))
        no = self.inputs.mask(*(row for row, label in examples if not label))
        self._masks = space.masks[(space.masks & yes == yes) & (space.masks & no == 0)]
        self.size = len(self._masks)

    def __getitem__(self, number: int) -> TruthTable:
        return TruthTable(self.inputs, int(self._masks[number]))

    def yes_share(self, row: Row) -> float | None:
        return int(np.count_nonzero(self._masks & self.inputs.mask(row))) / self.size if self.size else None

    def preferred(self, preference: Preference) -> Sequence[Rule | TruthTable]:
        if not self.size:
            return []
        if preference == "shortest":
            return shortest_rules(self.inputs, self._examples, self._k)
        accepted = np.bitwise_count(self._masks)
        best = accepted.max() if preference == "general" else accepted.min()
        return [self[int(number)] for number in np.flatnonzero(accepted == best)]


def disjunction_counts(inputs: InputSpace) -> list[int]:
    """The distinct disjunctions of at most k = 0, 1, 2… terms, until all functions or a limit is reached."""
    inputs.require_tabulated(MAX_DISJUNCTION_INPUTS)
    return list(_enumerate_unions(inputs.shape)[1])


@lru_cache(maxsize=8)
def _enumerate_unions(shape: tuple[int, ...]) -> tuple[Masks, tuple[int, ...]]:
    """Truth tables in order of the terms that they need, and how many need at most 0, 1, 2… terms."""
    # An attribute with one value changes no truth table, and would only multiply the duplicates.
    space = Conjunctions([range(n) for n in shape if n > 1] or [range(1)])
    terms = np.array([space.inputs.mask(*space[i].terms) for i in range(space.size - 1)], dtype=np.uint64)
    known = newest = np.zeros(1, dtype=np.uint64)
    sizes, unions = [1], 0
    while len(known) < 2**space.inputs.size:
        unions += len(newest) * len(terms)
        if unions > MAX_UNIONS:
            break
        # Narrow integers sort faster, and sorting is several times quicker here than np.unique's hashing.
        narrow = np.uint32 if space.inputs.size <= 32 else np.uint64
        formed = np.sort(np.bitwise_or.outer(newest.astype(narrow), terms.astype(narrow)), axis=None)
        distinct = formed[np.append(True, formed[1:] != formed[:-1])]
        if len(distinct) > MAX_DISJUNCTIONS:
            break
        newest = np.setdiff1d(distinct.astype(np.uint64), known, assume_unique=True)
        known = np.concatenate([known, newest])
        sizes.append(len(known))
    known.setflags(write=False)
    return known, tuple(sizes)


def shortest_rules(
    inputs: InputSpace, examples: Sequence[Example], max_terms: int | None = None
) -> list[Rule]:
    """The consistent rules with the fewest conditions, one for each truth table, by branch and bound.

    Some term must accept the first positive example that is still uncovered, and in a shortest rule that
    term is as general as the negative examples allow.
    """
    if not examples:
        return [EMPTY, Rule(((ANY,) * len(inputs.shape),))]
    budget = Budget(MAX_STEPS)
    negatives = list(dict.fromkeys(row for row, label in examples if not label))
    options: dict[int, list[tuple[int, Term, int]]] = {}
    step_cost = 1 + inputs.size // 4096

    def terms_for(number: int) -> list[tuple[int, Term, int]]:
        if number not in options:
            terms = most_general(allowed_conditions(inputs, [inputs[number]]), negatives, budget)
            budget.spend(len(terms) * sum(inputs.shape) * step_cost)
            options[number] = [(conditions(t), t, inputs.mask(t)) for t in sorted(terms, key=conditions)]
        return options[number]

    wanted = inputs.mask(*(row for row, label in examples if label))
    best: dict[int, Rule] = {}
    bound = len(examples) * len(inputs.shape)
    partial: list[tuple[int, tuple[Term, ...], int]] = [(0, (), 0)]
    while partial:
        length, terms, accepted = partial.pop()
        missing = wanted & ~accepted
        if length + bool(missing and terms) > bound:
            continue
        if not missing:
            if length < bound:
                best, bound = {}, length
            best.setdefault(accepted, Rule(terms))
        elif max_terms is None or len(terms) < max_terms:
            choices = terms_for((missing & -missing).bit_length() - 1)
            budget.spend(len(choices) * step_cost)
            partial += [(length + n, (*terms, term), accepted | mask) for n, term, mask in reversed(choices)]
    return list(best.values())


def as_rule(table: TruthTable, max_terms: int | None = None) -> Rule:
    """A shortest way of writing a truth table as a rule."""
    table.inputs.require_tabulated(MAX_DISJUNCTION_INPUTS)
    answers = [(table.inputs[i], bool(table.mask >> i & 1)) for i in range(table.inputs.size)]
    return shortest_rules(table.inputs, answers, max_terms)[0]
