"""A study's fits, a few more at each effort. Each is remembered, so all the steps share them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

import numpy as np

from occamlab.core.arrays import Floats, Ints
from occamlab.core.study import judging, learners, splitting
from occamlab.core.study.examples import blind_guess, losses
from occamlab.core.study.learners import Learner
from occamlab.core.study.splitting import TEST
from occamlab.core.study.tuning import Tuning
from occamlab.pages.study.design import Design, dealt_of
from occamlab.pages.study.settings import Studying, design_of
from occamlab.ui.lab.cache import memo

T = TypeVar("T")

SECONDS_AN_EFFORT = 0.25
MOST_TUNING_EFFORTS = 80
"""A forest's learning curve can take 1.3 times as many again, and the engine stops at 200."""
MOST_TRAINING_ROWS_SCORED = 1000
FIRST_TRIED = 2
"""The candidate that gives the first result: neither useless nor slow."""
USUAL_ALPHA = 0.05


@memo
def errors_of(
    design: Design, learner: Learner, value: float, held: tuple[int, ...], share: float
) -> tuple[float, ...]:
    """One fit's error on each fold held out. With a single fold, then its training error."""
    dealt = dealt_of(design)
    prepared = dealt.prepared(held, share)
    model, scored = prepared.fit(learner, value), [dealt.rows(fold) for fold in held]
    if len(held) == 1:
        picked = np.random.default_rng(0).permutation(prepared.training)[:MOST_TRAINING_ROWS_SCORED]
        scored.append(np.sort(picked))
    y = dealt.examples.y
    return tuple(float(losses(design.task, y[at], model.predict(prepared.x[at])).mean()) for at in scored)


@dataclass(frozen=True, kw_only=True, eq=False)
class Predictions:
    rows: Ints
    predicted: Floats
    chances: Floats
    """A column for each class, so none in regression."""


def predictions(prepared: learners.Prepared, learner: Learner, value: float, rows: Ints) -> Predictions:
    model = prepared.fit(learner, value)
    regression = prepared.examples.task == "regression"
    chances = np.empty((len(rows), 0)) if regression else prepared.chances(model, rows)
    return Predictions(rows=rows, predicted=model.predict(prepared.x[rows]), chances=chances)


@memo
def predictions_for(design: Design, learner: Learner, value: float, part: int) -> Predictions:
    """By the model that is trained on all the other folds."""
    dealt = dealt_of(design)
    return predictions(dealt.prepared((part,), 1.0), learner, value, dealt.rows(part))


@memo
def out_of_fold(design: Design, learner: Learner, values: tuple[float, ...]) -> Predictions:
    """Every unsealed row, as predicted with the value that was chosen without its fold."""
    each = [predictions_for(design, learner, value, fold) for fold, value in enumerate(values, 1)]
    return Predictions(
        rows=np.concatenate([fold.rows for fold in each]),
        predicted=np.concatenate([fold.predicted for fold in each]),
        chances=np.concatenate([fold.chances for fold in each]),
    )


def baseline_error(design: Design, part: int) -> float:
    dealt = dealt_of(design)
    y, inside = dealt.examples.y, dealt.parts == part
    guess = blind_guess(design.task, y[~inside & (dealt.parts != TEST)])
    return float(losses(design.task, y[inside], np.full(inside.sum(), guess)).mean())


class Study:
    """Both learners, tuned as far as the effort goes. A step asks for its further fits with `do`."""

    def __init__(self, p: Studying) -> None:
        self.design = design = design_of(p)
        self.dealt = dealt_of(design)
        self.learners = p.learners
        self.folds = range(1, design.folds + 1)
        self.sizes: list[int] = np.bincount(self.dealt.parts).tolist()
        """Of the test set, and then of each fold."""
        self.baseline = np.array([baseline_error(design, fold) for fold in self.folds])
        self.effort = min(p.effort, p.stop - 1) if p.stop else p.effort
        self.asked = self.done = 0.0
        """In seconds, as `learners.seconds` reckons them."""
        tuned = self._tune()
        self.tunings = {side: tuned[learner] for side, learner in self.learners.items()}

    def _seconds(self, learner: Learner, value: float, share: float) -> float:
        rows = round(0.7 * share * sum(self.sizes[1:]))
        return learners.seconds(
            learner, value, rows=rows, width=self._width, outputs=len(self.design.classes) or 1
        )

    @cached_property
    def _width(self) -> int:
        most = self.dealt.examples.most_categories
        return sum(min(c.variety, most) if c.kind == "text" else 1 for c in self.design.features)

    def do(
        self, fit: Callable[..., T], learner: Learner, value: float, *more: object, share: float = 1
    ) -> T | None:
        """The result of `fit(design, learner, value, *more)`, or None if this effort does not reach it."""
        due = self.asked <= self._allowed
        self.asked += self._seconds(learner, value, share)
        if not due:
            return None
        self.done = self.asked
        return fit(self.design, learner, value, *more)

    def _tune(self) -> dict[Learner, Tuning]:
        tuned, k = {}, self.design.folds
        for learner in self.learners.values():
            values = self.dealt.candidates(learner)
            training, validation = np.full((2, len(values), k), np.nan)
            inner = np.full((len(values), k, k), np.nan)
            tuned[learner] = Tuning(candidates=values, training=training, validation=validation, inner=inner)
        fits = [
            (learner, value, held, place)
            for held in splitting.held_out(k)
            for learner, tuning in tuned.items()
            for place, value in enumerate(tuning.candidates)
        ]
        fits.sort(key=lambda fit: fit[2:] != ((1,), min(FIRST_TRIED, len(tuned[fit[0]].candidates) - 1)))
        costs = [self._seconds(learner, value, 1) for learner, value, _, _ in fits]
        self._allowed = costs[0] + self.effort * max(SECONDS_AN_EFFORT, sum(costs) / MOST_TUNING_EFFORTS)
        for learner, value, held, place in fits:
            if errors := self.do(errors_of, learner, value, held, 1.0):
                tuning, i, j = tuned[learner], held[0] - 1, held[-1] - 1
                if i == j:
                    tuning.validation[place, i], tuning.training[place, i] = errors
                else:
                    tuning.inner[place, j, i], tuning.inner[place, i, j] = errors
        return tuned

    @property
    def finished(self) -> bool:
        return self.done == self.asked

    def kept(self, side: str) -> float:
        """The hyperparameter of the final model."""
        tuning = self.tunings[side]
        return tuning.candidates[tuning.best]

    def out_of_fold(self, side: str) -> Predictions | None:
        tuning, learner = self.tunings[side], self.learners[side]
        values = tuple(tuning.candidates[pick] for pick in tuning.picks)
        ready = [self.do(predictions_for, learner, value, fold) for fold, value in enumerate(values, 1)]
        return out_of_fold(self.design, learner, values) if all(ready) else None

    @property
    def winner(self) -> str:
        """A, unless B errs less by more than rounding."""
        return "b" if self.tunings["b"].error < self.tunings["a"].error * (1 - 1e-9) else "a"

    def beats_baseline(self, side: str) -> bool:
        return judging.is_lower(judging.fold_test(self.tunings[side].fold_errors, self.baseline), USUAL_ALPHA)
