"""The scores of two learners on the same folds, for the paired t-test and for 5×2cv."""

from dataclasses import dataclass

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.core.comparison import contest
from occamlab.core.errors import Refusal
from occamlab.pages.compare import inputs
from occamlab.pages.shared.columns import column_at, column_choice
from occamlab.ui.lab.array_controls import Grid
from occamlab.ui.lab.controls import Choice, Integer
from occamlab.ui.lab.text import Texts

MOST_FOLDS = 20
FOLDS_AN_EFFORT = 10
ERRORS_A = (0.12, 0.15, 0.11, 0.14, 0.13, 0.16, 0.1, 0.15, 0.12, 0.14)
ERRORS_B = (0.1, 0.14, 0.12, 0.11, 0.12, 0.13, 0.1, 0.12, 0.12, 0.12)
DIFFERENCES = ((0.04, 0.01), (0.02, 0.03), (0.03, 0.01), (0.01, 0.02), (0.04, 0.02))


def _score_column(place: int) -> Choice[str]:
    return column_choice(
        "", "results", among=inputs.score_columns, default=lambda table: inputs.score_columns(table)[place]
    )


class TwoColumns(inputs.OwnScores, inputs.TwoLearners):
    results = inputs.OwnScores.results.but(
        columns=("column_a", "column_b"), resets=(*inputs.OwnScores.results.resets, "column_a", "column_b")
    )
    column_a = _score_column(0)
    column_b = _score_column(-1)


def own_columns(p: TwoColumns) -> tuple[str, str]:
    table = inputs.own_table(p)
    return column_at(table, p.column_a).name, column_at(table, p.column_b).name


def names(p: TwoColumns, t: Texts) -> tuple[str, str]:
    return own_columns(p) if inputs.own(p) else inputs.names(p, t)


def notices(p: TwoColumns, t: Texts) -> list[str]:
    return inputs.own_table(p).numbers(*own_columns(p)).notices(t) if inputs.own(p) else []


def fold_count(p: "Paired") -> int:
    if inputs.real(p):
        return p.k * p.repeats
    return inputs.complete_rows(p, own_columns) if inputs.own(p) else len(p.folds)


def usual_k(p: "Paired") -> int:
    """A short table is taken as one run, and a long one as repeats of ten folds."""
    rows = len((p.results or ()) if inputs.own(p) else p.folds)
    return rows if not inputs.real(p) and 2 <= rows <= MOST_FOLDS else 10


class Paired(TwoColumns):
    folds = Grid(
        tuple(zip(ERRORS_A, ERRORS_B, strict=True)),
        step=0.01,
        place="sheet",
        when=inputs.typed,
        rows=(2, 100),
        columns=(2, 2),
    )
    k = Integer(usual_k, 2, MOST_FOLDS, place="sheet", resets=("used",))
    repeats = Integer(5, 1, 10, place="sheet", when=inputs.real, resets=("used",))
    used = inputs.rows_in_use(fold_count)


@dataclass(frozen=True, eq=False)
class Scores:
    """Two learners' scores on the same folds. `progress` is the share of the folds that are ready."""

    a: Floats
    b: Floats
    progress: float = 1


def scores_of(p: Paired) -> Scores:
    if inputs.real(p):
        repeats = min(p.repeats, (p.effort + 1) * max(FOLDS_AN_EFFORT // p.k, 1))
        pair = (p.learner_a, p.learner_b)
        a, b = (contest.fold_errors(p.dataset, name, p.k, repeats, p.seed).ravel() for name in pair)
        return Scores(a, b, repeats / p.repeats)
    a, b = inputs.own_table(p).numbers(*own_columns(p)).arrays if inputs.own(p) else np.array(p.folds).T
    return Scores(a, b)


class FiveByTwo(TwoColumns):
    differences = Grid(DIFFERENCES, step=0.01, place="sheet", when=inputs.typed, rows=(5, 5), columns=(2, 2))
    first = Integer(1, 1, 10)


def differences_of(p: FiveByTwo) -> Floats:
    """A − B, with a row for each round. A file lists its ten folds round by round."""
    if inputs.typed(p):
        return np.array(p.differences)
    if inputs.real(p):
        a, b = (contest.fold_errors(p.dataset, name, 2, 5, p.seed) for name in (p.learner_a, p.learner_b))
    else:
        a, b = inputs.own_table(p).numbers(*own_columns(p)).arrays
    if a.size != 10:
        raise Refusal("not_five_by_two", found=a.size)
    return (a - b).reshape(5, 2)
