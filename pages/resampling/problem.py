"""What is resampled: a curve's sample or two classes of unequal size, and the controls that choose it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from occamlab.core.errors import Refusal
from occamlab.core.resampling.tasks import Classification, Regression, Task
from occamlab.pages.shared.curve_chart import sample_notices
from occamlab.pages.shared.curve_data import Source, sample_of, source_of
from occamlab.pages.shared.split_chart import split_controls
from occamlab.ui.lab.cache import memo
from occamlab.ui.lab.controls import Control, Depends, settle
from occamlab.ui.lab.scene import Readout
from occamlab.ui.lab.text import Texts
from occamlab.ui.lab.untyped import Choice, Number, Settings, Toggle

MAX_DEGREE = 12
SHARE_STEP = 0.05


def is_regression(p: Settings) -> bool:
    return bool(p.task == "regression")


def is_classification(p: Settings) -> bool:
    return not is_regression(p)


def _for_task(control: Control) -> Control:
    """Both tasks have a size and a seed. The other data controls are the curve's."""
    if control.name in ("n", "seed"):
        return replace(control, when=lambda p: is_classification(p) or settle(control.when, p))
    return replace(control, when=lambda p: is_regression(p) and settle(control.when, p))


PROBLEM_CONTROLS: Sequence[Control] = [
    Choice("task", options=("regression", "classification")),
    *map(_for_task, split_controls(n=60, fewest=2, spacing="even")),
    Number("degree", 3, 0, MAX_DEGREE, when=is_regression),
    Number("positives", lambda p: round(p.n / 5), 0, lambda p: p.n // 2, when=is_classification),
    Number("separation", 2.5, 0, 5, 0.1, when=is_classification, place="sheet"),
]


def share_control(when: Depends[bool] = True) -> Any:
    return Number("test_share", 0.3, SHARE_STEP, 0.9, SHARE_STEP, when=when)


def k_control(when: Depends[bool] = True) -> Any:
    return Number("k", 10, 2, 50, stops=(*range(2, 21), 25, 30, 40, 50), when=when)


def stratify_control(when: Depends[bool] = True) -> Any:
    return Toggle("stratified", when=lambda p: is_classification(p) and settle(when, p))


def is_stratified(p: Settings) -> bool:
    return is_classification(p) and p.stratified


@dataclass(frozen=True)
class CurveProblem:
    source: Source
    degree: int

    @property
    def has_fresh_samples(self) -> bool:
        """Points that someone gave or moved cannot be drawn again."""
        return self.source.population is not None and not self.source.edits

    def given(self) -> Regression:
        sample = sample_of(self.source)
        if not len(sample):
            raise Refusal("no_points")
        return Regression(x=sample.x, y=sample.y, degree=self.degree, population=sample.population)

    def fresh(self, name: str) -> Task:
        source = self.source
        if source.population is None or source.edits:
            return task_of(self)
        x, y = source.population.draw(source.n, source.seed, even=source.even, name=name)
        return Regression(x=x, y=y, degree=self.degree, population=source.population)


@dataclass(frozen=True)
class ClassProblem:
    n: int
    positives: int
    separation: float
    seed: int

    has_fresh_samples = True

    def given(self) -> Classification:
        return self.fresh("train")

    def fresh(self, name: str) -> Classification:
        return Classification.draw(self.n, self.positives, self.separation, self.seed, name)


Problem = CurveProblem | ClassProblem


def problem_of(p: Settings) -> Problem:
    if is_regression(p):
        return CurveProblem(source_of(p), p.degree)
    return ClassProblem(p.n, p.positives, p.separation, p.seed)


@memo
def task_of(problem: Problem) -> Task:
    return problem.given()


def problem_notices(problem: Problem, t: Texts) -> list[str]:
    if isinstance(problem, CurveProblem):
        return sample_notices(sample_of(problem.source), t)
    return [t(f"notice.positives_{problem.positives}")] if problem.positives < 2 else []


def truth_readout(value: float | None, problem: Problem, t: Texts, note: str) -> Readout:
    if value is None and isinstance(problem, CurveProblem):
        note = t("undefined.truth_unknown" if problem.source.population is None else "undefined.no_fit")
    elif value is None:
        note = t("undefined.one_class")
    return Readout(value, role="truth", note=note)
