"""Underfitting and overfitting (Zhou, section 2.1), read from generalisation error against complexity."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

# An error within this share of the least one counts as good.
TOLERANCE = 0.15
# The curve is bumpy: an even power adds nothing to an odd function. A bump up to this share is passed over.
BUMP = 0.5


@dataclass(frozen=True, kw_only=True)
class Diagnosis:
    """Models are numbered from the simplest. `good` are those about as good as the `best`."""

    best: int
    good: tuple[int, ...]
    about_right: range
    """From good model to good model, as far on each side of the best as no high bump lies between."""

    def of(self, model: int) -> Literal["under", "right", "over"]:
        if model in self.about_right:
            return "right"
        return "under" if model < self.best else "over"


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
    good = tuple(model for model, error in known.items() if error <= least * (1 + TOLERANCE))
    high = [model for model, error in known.items() if error > least * (1 + BUMP)]
    near = [model for model in good if not any(min(model, best) < h < max(model, best) for h in high)]
    return Diagnosis(best=best, good=good, about_right=range(near[0], near[-1] + 1))
