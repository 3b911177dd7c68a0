"""The space of conjunctions and its version spaces (Zhou §1.3; Mitchell, chapter 2)."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from math import prod
from typing import Any, Literal

from .concepts import ANY, EMPTY, Budget, Example, InputSpace, Row, Rule, Term, covers, digits

Preference = Literal["general", "specific", "shortest"]

MAX_STEPS = 200_000
# Comparing two sets of conditions is this many times cheaper than a step of the other searches.
_COMPARISONS_PER_STEP = 16


class Conjunctions:
    """Each attribute is fixed to one value or left free, and ∅ accepts nothing: ∏(Nᵢ + 1) + 1 rules.

    >>> space = Conjunctions([["female", "male"], ["high", "middle", "low"]])
    >>> space.size
    13
    >>> list(space.version_space([("female", "high"), ("male", "high")], [1, 0]))
    [Rule(terms=(('female', *),)), Rule(terms=(('female', 'high'),))]
    """

    def __init__(self, domains: Iterable[Iterable[Hashable]]) -> None:
        self.inputs = InputSpace(domains)
        self._choices = [(ANY, *values) for values in self.inputs.domains]
        self.size = prod(map(len, self._choices)) + 1

    def __getitem__(self, number: int) -> Rule:
        return EMPTY if number == self.size - 1 else Rule((digits(number, self._choices),))

    def version_space(self, rows: Iterable[Iterable[Hashable]], labels: Iterable[Any]) -> "VersionSpace":
        """The conjunctions that agree with every example."""
        return VersionSpace(self.inputs, self.inputs.examples(rows, labels))


class VersionSpace:
    """The consistent conjunctions, counted and numbered without being listed.

    The positive examples settle which conditions are allowed. Choosing one for each attribute in turn
    narrows the set of negative examples still covered, and a conjunction is consistent when that set ends
    empty. Choices that leave the same set have the same future, so each set is counted once.
    """

    def __init__(self, inputs: InputSpace, examples: Sequence[Example]) -> None:
        self.inputs = inputs
        self._positives = [row for row, label in examples if label]
        self._negatives = list(dict.fromkeys(row for row, label in examples if not label))
        self._allowed = allowed_conditions(inputs, self._positives)
        self._everyone = (1 << len(self._negatives)) - 1
        self._still_covered = [self._meeting(i, values) for i, values in enumerate(self._allowed)]
        self._completions = self._count_completions()
        self.size = self._completions[0][self._everyone] + (not self._positives)

    def _meeting(self, attribute: int, values: Iterable[Hashable]) -> dict[Hashable, int]:
        """For each condition on an attribute, the negative examples that meet it, as bits."""
        by_value: Counter[Hashable] = Counter()
        for i, row in enumerate(self._negatives):
            by_value[row[attribute]] |= 1 << i
        return {ANY: self._everyone} | {value: by_value[value] for value in values}

    def _count_completions(self) -> list[dict[int, int]]:
        """By attribute and by the negatives still covered, the ways to finish a consistent conjunction."""
        budget, reached = Budget(MAX_STEPS), [{self._everyone}]
        for options in self._still_covered:
            budget.spend(len(reached[-1]) * len(options))
            reached.append({covered & kept for covered in reached[-1] for kept in options.values()})
        ways = [{covered: int(covered == 0) for covered in reached.pop()}]
        for options, states in zip(reversed(self._still_covered), reversed(reached), strict=True):
            ways.append({state: sum(ways[-1][state & kept] for kept in options.values()) for state in states})
        return ways[::-1]

    def __len__(self) -> int:
        """For small spaces: in a browser, `len` overflows at 2³¹, where `size` has no limit."""
        return self.size

    def __bool__(self) -> bool:
        return self.size > 0

    def __iter__(self) -> Iterator[Rule]:
        return map(self.__getitem__, range(self.size))

    def __getitem__(self, number: int) -> Rule:
        if not 0 <= number < self.size:
            raise IndexError(number)
        if not self._positives and number == self.size - 1:
            return EMPTY
        term, covered = [], self._everyone
        for options, ways in zip(self._still_covered, self._completions[1:], strict=True):
            for wanted, kept in options.items():
                if number < ways[covered & kept]:
                    term.append(wanted)
                    covered &= kept
                    break
                number -= ways[covered & kept]
        return Rule((tuple(term),))

    def yes_share(self, row: Row) -> float | None:
        """The share of the survivors that accept the input, or None when there is no survivor."""
        paths = Counter({self._everyone: 1})
        for options, value in zip(self._still_covered, row, strict=True):
            if value in options:
                for covered, count in list(paths.items()):
                    paths[covered & options[value]] += count
        return paths[0] / self.size if self.size else None

    @property
    def specific(self) -> list[Rule]:
        """S: the least general survivor, which keeps whatever the positive examples have in common."""
        if not self._positives:
            return [EMPTY]
        term = tuple(values[0] if values else ANY for values in self._allowed)
        return [] if any(covers(term, row) for row in self._negatives) else [Rule((term,))]

    @cached_property
    def general(self) -> list[Rule]:
        """G: the survivors from which no condition can be dropped."""
        terms = most_general(self._allowed, self._negatives, Budget(MAX_STEPS))
        return [Rule((term,)) for term in terms] or self.specific

    def preferred(self, preference: Preference) -> list[Rule]:
        """The survivors that accept the most inputs, or the fewest, or take fewest conditions. Ties stay."""
        if preference == "specific":
            return self.specific
        if preference == "shortest":
            cost = {rule: rule.length for rule in self.general + self.specific}
        else:
            cost = {rule: -sum(map(self.inputs.coverage, rule.terms)) for rule in self.general}
        least = min(cost.values(), default=0)
        return [rule for rule in cost if cost[rule] == least]


def allowed_conditions(inputs: InputSpace, positives: Sequence[Row]) -> list[tuple[Hashable, ...]]:
    """For each attribute, the values that a conjunction can demand and still accept every positive."""
    if not positives:
        return list(inputs.domains)
    return [column[:1] if len(set(column)) == 1 else () for column in zip(*positives, strict=True)]


def most_general(
    allowed: Sequence[Sequence[Hashable]], negatives: Iterable[Row], budget: Budget
) -> list[Term]:
    """Candidate elimination for G: a term that covers a negative gives way to its least specialisations."""
    boundary: list[frozenset[tuple[int, Hashable]]] = [frozenset()]
    for row in negatives:
        met = frozenset(enumerate(row))
        kept = [term for term in boundary if not term <= met]
        refuted = [term for term in boundary if term <= met]
        excluding = [(i, value) for i, values in enumerate(allowed) for value in values if value != row[i]]
        comparisons = len(boundary) + len(refuted) * len(excluding) * (len(kept) + _COMPARISONS_PER_STEP)
        budget.spend(1 + (len(excluding) + comparisons) // _COMPARISONS_PER_STEP)
        narrowed = (term | {(i, v)} for term in refuted for i, v in excluding if (i, row[i]) not in term)
        boundary = kept + [term for term in narrowed if not any(map(term.issuperset, kept))]
    return [tuple(fixed.get(i, ANY) for i in range(len(allowed))) for fixed in map(dict, boundary)]
