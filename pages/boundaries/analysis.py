"""What learners make of a sample, worked out a little at a time so that a drag never waits for it all."""

import math
from dataclasses import dataclass

import numpy as np

from occamlab.core.arrays import Bools, Floats
from occamlab.core.boundaries.learners import Kind, Learner, error_rate
from occamlab.core.boundaries.population import FIELD, Population
from occamlab.core.boundaries.regions import outline, region
from occamlab.pages.boundaries.points import Source, sample_of, source_of
from occamlab.pages.boundaries.settings import Learning, knob_of
from occamlab.ui.lab.cache import memo

# Levels of detail: for the curves under a drag, for the boundary under a drag, and for everything at rest.
SKETCH, QUICK, FINE = 0, 1, 2
_MOST_QUICK_ROWS = 250
# As many settings as each kind can fit in the time of one step of a drag.
_SKETCHED: dict[Kind, tuple[float, ...]] = {
    "knn": (1, 3, 11, 31, 65),
    "tree": (1, 2, 3, 4, 6, 10, 20),
    "logistic": (1, 2, 3, 5, 10),
    "svm": (0.01, 0.1, 1, 10),
    "network": (1,),
}


@dataclass(frozen=True)
class Errors:
    train: float
    true: float | None


@dataclass(frozen=True, kw_only=True, eq=False)
class Drawn:
    """A fitted classifier, as a picture needs it."""

    errors: Errors
    answers: Bools
    """For the training points."""
    says: Bools
    outline: Floats


@memo
def _drawn(source: Source, learner: Learner, detail: int) -> Drawn:
    sample = sample_of(source)
    rule = learner.fit(sample.x, sample.y)
    says, answers = learner.region(rule, sample.window, detail, sample.x), rule(sample.x)
    errors = Errors(
        float(np.mean(answers != sample.y)), source.population.error(says) if source.population else None
    )
    return Drawn(errors=errors, answers=answers, says=says, outline=outline(rule, sample.window, says))


@memo
def _errors(source: Source, learner: Learner, detail: int) -> Errors:
    sample, population = sample_of(source), source.population
    rule = learner.fit(sample.x, sample.y)
    true = population.error(learner.region(rule, FIELD, detail, sample.x)) if population else None
    return Errors(error_rate(rule, sample.x, sample.y), true)


@memo
def fold_errors(source: Source, learner: Learner) -> Floats | None:
    sample = sample_of(source)
    return learner.fold_errors(sample.x, sample.y, source.seed)


def validation_error(source: Source, learner: Learner) -> float | None:
    folds = fold_errors(source, learner)
    return None if folds is None else float(folds.mean())


@memo
def bayes_outline(shape: str) -> Floats:
    rule = Population(shape, 0).bayes_rule
    return outline(rule, FIELD, region(rule, FIELD, QUICK, np.empty((0, 2))))


@dataclass(frozen=True, kw_only=True)
class Sweep:
    """The errors of one kind of learner at its settings, from the simplest, as far as they are known."""

    learners: list[Learner]
    train: list[float]
    true: list[float | None]
    validation: list[float | None]
    progress: float


def shown(p: Learning, learner: Learner) -> Drawn:
    """In as much detail as there has been time for."""
    source = source_of(p)
    return _drawn(source, learner, FINE if p.effort else QUICK if _bulk(source) == 1 else SKETCH)


def _bulk(source: Source) -> int:
    """1 for a sample that is quick to learn, and more in proportion to its rows."""
    return math.ceil(len(sample_of(source)) / _MOST_QUICK_ROWS)


def sweep(p: Learning) -> Sweep:
    """Effort 0 sketches the curves, 1 finishes the chosen setting, and each later one another stop."""
    source, stops = source_of(p), knob_of(p).positions(p)
    finished = [*map(p.learner_at, stops[: p.effort - 1]), p.chosen] if p.effort else []
    sketch = _SKETCHED[p.learner][:: _bulk(source)]
    sketched = [p.learner_at(stop) for stop in sketch if stop in stops]

    def errors(learner: Learner) -> Errors:
        if learner == p.chosen:
            return shown(p, learner).errors
        return _errors(source, learner, FINE if learner in finished else SKETCH)

    learners = sorted({p.chosen, *finished, *sketched}, key=lambda learner: learner.complexity)
    found = list(map(errors, learners))
    return Sweep(
        learners=learners,
        train=[each.train for each in found],
        true=[each.true for each in found],
        validation=[validation_error(source, each) if each in finished else None for each in learners],
        progress=min(p.effort / (len(stops) + 1), 1),
    )
