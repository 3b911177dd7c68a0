"""The controls that choose what is resampled, and those that several views have."""

from functools import cache
from typing import Any, get_args

from occamlab.core.resampling.tasks import Learner
from occamlab.pages.shared.split_chart import SplitData
from occamlab.ui.lab.controls import Choice, Control, Integer, Number, Toggle, settle
from occamlab.ui.lab.settings import Settings

MAX_DEGREE = 12
TEST_SHARE = Number(0.3, 0.05, 0.9, 0.05)
FOLDS = Integer(10, 2, 50, stops=(*range(2, 21), 25, 30, 40, 50))


class _Task(Settings):
    """Apart, so that it is settled before the data controls whose use it decides."""

    task = Choice(options=("regression", "classification"))


def is_regression(p: _Task) -> bool:
    return p.task == "regression"


def is_classification(p: _Task) -> bool:
    return not is_regression(p)


def _for_task(control: Control[Any]) -> Control[Any]:
    """Both tasks have a size and a seed. The other data controls are the curve's."""

    def applies(p: _Task) -> bool:
        return bool(settle(control.when, p)) if is_regression(p) else control.name in ("n", "seed")

    return control.but(when=applies)


def _a_fifth(p: SplitData) -> int:
    return round(p.n / 5)


def _half(p: SplitData) -> int:
    return p.n // 2


class Resampled(SplitData, _Task):
    degree = Integer(3, 0, MAX_DEGREE, when=is_regression, place="sheet")
    positives = Integer(_a_fifth, 0, _half, when=is_classification, place="sheet")
    separation = Number(2.5, 0, 5, 0.1, when=is_classification, place="sheet")
    learner = Choice[Learner](options=get_args(Learner), when=is_classification)
    stratified = Toggle(when=is_classification)

    @classmethod
    @cache
    def controls(cls) -> tuple[Control[Any], ...]:
        of_data = {control.name for control in SplitData.controls()}
        return tuple(_for_task(each) if each.name in of_data else each for each in super().controls())


def is_stratified(p: Resampled) -> bool:
    return is_classification(p) and p.stratified
