"""Underfitting and overfitting (Zhou, section 2.1), read from generalisation error against complexity."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

# An error within this share of the least one counts as about right.
TOLERANCE = 0.15


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    """Models are numbered from the simplest. `good` are those about as good as the `best`."""

    best: int
    good: tuple[int, ...]

    def of(self, model: int) -> Literal["under", "right", "over"]:
        if model in self.good:
            return "right"
        return "under" if model < self.good[0] else "over"


def diagnose(errors: Sequence[float | None], *, rounding: float = 0.0) -> Diagnosis | None:
    """None if no error is defined. Errors below `rounding` tie, and the simplest of a tie is the best.

    >>> found = diagnose([0.6, 0.11, 0.1, 0.3, None])
    >>> found.best, [found.of(model) for model in range(5)]
    (2, ['under', 'right', 'right', 'over', 'over'])
    """
    known = {model: max(error, rounding) for model, error in enumerate(errors) if error is not None}
    if not known:
        return None
    least = min(known.values())
    best = next(model for model, error in known.items() if error <= least * (1 + 1e-12))
    return Diagnosis(
        best=best, good=tuple(m for m, error in known.items() if error <= least * (1 + TOLERANCE))
    )
