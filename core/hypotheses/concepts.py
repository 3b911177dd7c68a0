"""Inputs described by discrete attributes, labelled examples of them, and rules that answer yes or no."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from math import prod
from typing import Any

from ..errors import Refusal

MAX_TABULATED = 65_536


class Wildcard(Enum):
    """The condition that every value meets. It is no string, so that `*` can be an ordinary value."""

    ANY = "any"

    def __repr__(self) -> str:
        return "*"


ANY = Wildcard.ANY
Row = tuple[Hashable, ...]
Term = tuple[Hashable, ...]
Example = tuple[Row, bool]


def covers(term: Term, row: Row) -> bool:
    """Whether the row meets every condition of the term."""
    return all(wanted is ANY or wanted == value for wanted, value in zip(term, row, strict=True))


def conditions(term: Term) -> int:
    """How many attributes the term constrains."""
    return sum(wanted is not ANY for wanted in term)


def digits(number: int, choices: Sequence[Sequence[Hashable]]) -> Row:
    """Item `number` of the Cartesian product of `choices`, without forming the product."""
    picked = []
    for options in reversed(choices):
        number, position = divmod(number, len(options))
        picked.append(options[position])
    if number:
        raise IndexError(number)
    return tuple(reversed(picked))


@dataclass(frozen=True)
class Rule:
    """An OR of terms, each an AND of one condition per attribute. With no term it is ∅: always no."""

    terms: tuple[Term, ...]

    @property
    def length(self) -> int:
        """The conditions that it takes to write the rule down."""
        return sum(map(conditions, self.terms))

    def accepts(self, row: Row) -> bool:
        return any(covers(term, row) for term in self.terms)


EMPTY = Rule(())


class InputSpace:
    """Every combination of attribute values, numbered with the last attribute changing fastest.

    >>> inputs = InputSpace([["female", "male"], ["high", "middle", "low"]])
    >>> inputs.size, inputs[4], inputs.index(("male", "middle"))
    (6, ('male', 'middle'), 4)
    """

    def __init__(self, domains: Iterable[Iterable[Hashable]]) -> None:
        self.domains = tuple(tuple(dict.fromkeys(values)) for values in domains)
        self.shape = tuple(map(len, self.domains))
        if not self.shape or not all(self.shape):
            raise Refusal("no_attributes")
        self.size = prod(self.shape)

    def __getitem__(self, number: int) -> Row:
        return digits(number, self.domains)

    def index(self, row: Row) -> int:
        number = 0
        for values, value in zip(self.domains, row, strict=True):
            number = number * len(values) + values.index(value)
        return number

    def examples(self, rows: Iterable[Iterable[Hashable]], labels: Iterable[Any]) -> list[Example]:
        """The rows paired with their labels (true and false, 1 and 0, or ±1), after checking both."""
        inputs, answers = [tuple(row) for row in rows], list(labels)
        if len(inputs) != len(answers):
            raise Refusal("labels_mismatch", rows=len(inputs), labels=len(answers))
        for number, (row, label) in enumerate(zip(inputs, answers, strict=True), 1):
            fits = len(row) == len(self.shape) and all(map(tuple.__contains__, self.domains, row))
            if not fits or label not in (1, 0, -1):
                raise Refusal("example_outside_space", row=number)
        return [(row, bool(label == 1)) for row, label in zip(inputs, answers, strict=True)]

    def coverage(self, term: Term) -> int:
        """How many inputs the term accepts."""
        return prod(n for n, wanted in zip(self.shape, term, strict=True) if wanted is ANY)

    def mask(self, *terms: Term) -> int:
        """The truth table of an OR of terms as a number: bit i is the answer for input i."""
        self.require_tabulated()
        union = 0
        for term in terms:
            bits, stride = 1, 1
            for values, wanted in zip(reversed(self.domains), reversed(term), strict=True):
                bits = sum(bits << i * stride for i, value in enumerate(values) if wanted in (ANY, value))
                stride *= len(values)
            union |= bits
        return union

    def require_tabulated(self, limit: int = MAX_TABULATED) -> None:
        if self.size > limit:
            raise Refusal("too_many_inputs", inputs=self.size, limit=limit)


@dataclass(frozen=True)
class TruthTable:
    """A function given by its answers alone: bit i of `mask` is the answer for input i."""

    inputs: InputSpace
    mask: int

    def accepts(self, row: Row) -> bool:
        return bool(self.mask >> self.inputs.index(row) & 1)


Hypothesis = Rule | TruthTable


def refuter(hypothesis: Hypothesis, examples: Iterable[Example]) -> int | None:
    """The position of the first example that the hypothesis gets wrong, or None if it is consistent."""
    return next((i for i, (row, label) in enumerate(examples) if hypothesis.accepts(row) != label), None)


def contradictions(examples: Iterable[Example]) -> list[list[int]]:
    """For each input that is given both labels, the positions of all its examples.

    >>> contradictions([(("a",), True), (("b",), True), (("a",), False)])
    [[0, 2]]
    """
    labels: dict[Row, dict[int, bool]] = {}
    for position, (row, label) in enumerate(examples):
        labels.setdefault(row, {})[position] = label
    return [list(given) for given in labels.values() if len(set(given.values())) > 1]


class Budget:
    """A count of steps that ends a search with a refusal before it can hold anyone up."""

    def __init__(self, steps: int) -> None:
        self.limit = self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise Refusal("search_too_long", limit=self.limit)
