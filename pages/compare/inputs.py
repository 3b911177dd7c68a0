"""Where the scores under test come from: typed in, two real learners, or the visitor's file."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal, TypeVar

import numpy as np

from occamlab.core.comparison import contest
from occamlab.core.errors import Refusal
from occamlab.ui.lab.controls import Choice, Integer, Number, Seed
from occamlab.ui.lab.settings import Settings
from occamlab.ui.lab.text import Texts
from occamlab.ui.tables.table import Table
from occamlab.ui.tables.upload import Upload

MOST_ROWS = 1000
ALPHA = Number(0.05, 0.001, 0.2, stops=(0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2), keeps_effort=True)

Direction = Literal["lower", "higher", "unknown"]


def typed(p: "Comparing") -> bool:
    return p.source == "typed"


def real(p: "Comparing") -> bool:
    return p.source == "learners"


def own(p: "Comparing") -> bool:
    return p.source == "own"


class Comparing(Settings):
    source = Choice(options=("typed", "learners"))
    alpha = ALPHA
    seed = Seed(when=real, place="sheet")


class OneLearner(Comparing):
    dataset = Choice(options=contest.TASKS, when=real)
    learner_a = Choice("bayes", contest.LEARNERS, when=real)


class TwoLearners(OneLearner):
    learner_b = Choice("knn", contest.LEARNERS, when=real)


def _usual_direction(p: "OwnScores") -> Direction:
    return "unknown" if own(p) else "lower"


class OwnScores(Comparing):
    """A view that also takes a file. A new source starts with all its rows counted, and its own direction."""

    source = Choice(options=("typed", "learners", "own"), resets=("better", "used", "sets"))
    results = Upload(when=own, selects=(("source", "own"),), resets=("better", "used", "sets"))
    better = Choice[Direction](
        _usual_direction, ("lower", "higher", "unknown"), when=source.is_in("typed", "own")
    )


P = TypeVar("P", bound=OwnScores)


def score_columns(table: Table) -> list[str]:
    """The columns of numbers, less a first one that only counts the rows, as "fold" does."""
    columns = [column for column in table.columns if column.kind == "number" and not column.is_index]
    if len(columns) > 2 and len(table) > 2:
        first = columns[0].values
        if first[0] in (0, 1) and (np.diff(first) == 1).all():
            del columns[0]
    return [column.name for column in columns]


def own_table(p: OwnScores) -> Table:
    """The visitor's table, if it can hold the scores of two learners."""
    table = p.results
    if table is None:
        raise Refusal("no_results")
    if (found := len(score_columns(table))) < 2:
        raise Refusal("file_needs_two_learners", found=found)
    if len(table) > MOST_ROWS:
        raise Refusal("file_limit_rows", limit=MOST_ROWS)
    return table


def complete_rows(p: P, columns: Callable[[P], Sequence[str]]) -> int:
    """How many of the visitor's rows have a number in each of `columns(p)`."""
    with suppress(Refusal):  # the scene says why
        return len(own_table(p).numbers(*columns(p)).rows)
    return 0


def rows_in_use(rows: Callable[[P], int]) -> Integer:
    """A lead that takes in the first so many of `rows(p)` rows, and by default all of them."""

    def most(p: P) -> int:
        return min(max(2, rows(p)), MOST_ROWS)

    def stops(p: P) -> tuple[int, ...]:
        return (*range(2, most(p), most(p) // 101 + 1), most(p))

    return Integer(most, 2, most, stops=stops, keeps_effort=True)


def direction(p: OwnScores) -> Direction:
    """Which scores are better. Real learners are scored by their error rates."""
    return "lower" if real(p) else p.better


def learner_name(learner: str, t: Texts) -> str:
    return t(f"control.learner_a.options.{learner}")


def names(p: TwoLearners, t: Texts) -> tuple[str, str]:
    """What to call learners A and B."""
    return (learner_name(p.learner_a, t), learner_name(p.learner_b, t)) if real(p) else ("A", "B")
