"""What is resampled: a curve's sample or two classes of unequal size, and the controls that choose it."""

from dataclasses import dataclass, replace

from occamlab.core.errors import Refusal
from occamlab.core.resampling.tasks import Classification, Learner, Regression, Task
from occamlab.pages.resampling.settings import Resampled, is_regression
from occamlab.pages.shared.curve_chart import sample_notices
from occamlab.pages.shared.curve_data import Source, sample_of, source_of
from occamlab.ui.lab.cache import memo
from occamlab.ui.lab.scene import Readout
from occamlab.ui.lab.text import Texts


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
    learner: Learner

    has_fresh_samples = True

    def given(self) -> Classification:
        return self.fresh("train")

    def fresh(self, name: str) -> Classification:
        drawn = Classification.draw(self.n, self.positives, self.separation, self.seed, name)
        return replace(drawn, learner=self.learner)


Problem = CurveProblem | ClassProblem


def problem_of(p: Resampled) -> Problem:
    if is_regression(p):
        return CurveProblem(source_of(p), p.degree)
    return ClassProblem(p.n, p.positives, p.separation, p.seed, p.learner)


@memo
def task_of(problem: Problem) -> Task:
    return problem.given()


def problem_notices(problem: Problem, t: Texts) -> list[str]:
    if isinstance(problem, CurveProblem):
        return sample_notices(sample_of(problem.source), t)
    return [t(f"notice.positives_{problem.positives}")] if problem.positives < 2 else []


def truth_readout(value: float | None, problem: Problem, t: Texts, note: str) -> Readout:
    if value is not None:
        return Readout(value, role="truth", note=note)
    if isinstance(problem, CurveProblem) and problem.source.population is None:
        return Readout(None, shown=t("stage.unknown"), role="truth", note=t("undefined.truth_unknown"))
    reason = "no_fit" if isinstance(problem, CurveProblem) else "one_class"
    return Readout(None, role="truth", note=t(f"undefined.{reason}"))
