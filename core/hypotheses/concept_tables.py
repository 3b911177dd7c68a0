"""The textbooks' small tables of examples. Attributes and values are ids, which the interface words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..errors import Refusal

MAX_ATTRIBUTES = 12
MAX_VALUES = 20
MAX_EXAMPLES = 200


@dataclass(frozen=True)
class ConceptTable:
    """Attributes, the values that each can take, and labelled examples in the order that they arrive."""

    attributes: tuple[str, ...]
    domains: tuple[tuple[str, ...], ...]
    rows: tuple[tuple[str, ...], ...]
    labels: tuple[bool, ...]
    row_numbers: tuple[int, ...] = ()
    """Where each example stands in the table that its owner sees, if not at 1, 2, 3…"""

    def number(self, example: int) -> int:
        """The row number of the example at this position."""
        return self.row_numbers[example] if self.row_numbers else example + 1

    def __post_init__(self) -> None:
        if len(self.attributes) > MAX_ATTRIBUTES:
            raise Refusal("too_many_attributes", count=len(self.attributes), limit=MAX_ATTRIBUTES)
        if len(self.rows) > MAX_EXAMPLES:
            raise Refusal("too_many_examples", count=len(self.rows), limit=MAX_EXAMPLES)
        for name, values in zip(self.attributes, self.domains, strict=True):
            if len(values) > MAX_VALUES:
                raise Refusal("too_many_values", attribute=name, count=len(values), limit=MAX_VALUES)


def _table(domains: Mapping[str, str], examples: Sequence[tuple[str, bool]]) -> ConceptTable:
    return ConceptTable(
        attributes=tuple(domains),
        domains=tuple(tuple(values.split()) for values in domains.values()),
        rows=tuple(tuple(row.split()) for row, _ in examples),
        labels=tuple(label for _, label in examples),
    )


# Zhou's table 1.1. The pale colour occurs in no example, so whether it is listed changes the counts.
_MELON = {"colour": "green dark pale", "root": "curled stiff bent", "sound": "muffled crisp dull"}
_MELONS = [
    ("green curled muffled", True),
    ("dark curled muffled", True),
    ("green stiff crisp", False),
    ("dark bent dull", False),
]

TABLES = {
    "watermelon": _table(_MELON, _MELONS),
    "watermelon-seen": _table(_MELON | {"colour": "green dark"}, _MELONS),
    # Zhou's exercise 1.1: only the first and the last melon.
    "watermelon-two": _table(
        {"colour": "green dark", "root": "curled bent", "sound": "muffled dull"}, _MELONS[::3]
    ),
    "purchase": _table(
        {"sex": "female male", "income": "high middle low"},
        [("female high", True), ("female low", True), ("male low", False), ("male middle", False)],
    ),
    # Mitchell's EnjoySport.
    "sport": _table(
        {
            "sky": "sunny cloudy rainy",
            "air": "warm cold",
            "humidity": "normal high",
            "wind": "strong weak",
            "water": "warm cool",
            "forecast": "same change",
        },
        [
            ("sunny warm normal strong warm same", True),
            ("sunny warm high strong warm same", True),
            ("rainy cold high strong warm change", False),
            ("sunny warm high strong cool change", True),
        ],
    ),
}
