"""Where the scores under test come from: typed in, two real learners, or the visitor's file."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from occamlab.core.comparison import contest
from occamlab.core.errors import Refusal
from occamlab.ui.lab.controls import Control
from occamlab.ui.lab.text import Texts
from occamlab.ui.lab.untyped import Choice, Number, Seed, Settings, Upload
from occamlab.ui.tables.table import Table

MOST_ROWS = 1000
ALPHA = Number(
    "alpha", 0.05, 0.001, 0.2, stops=(0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2), keeps_effort=True
)


def typed(p: Settings) -> bool:
    return bool(p.source == "typed")


def real(p: Settings) -> bool:
    return bool(p.source == "learners")


def own(p: Settings) -> bool:
    return bool(p.source == "own")


SOURCE = Choice("source", options=("typed", "learners"))
SEED = Seed(when=real)
LEARNER_A: list[Control] = [
    Choice("dataset", options=contest.TASKS, when=real),
    Choice("learner_a", "bayes", contest.LEARNERS, when=real),
]
BOTH_LEARNERS = [*LEARNER_A, Choice("learner_b", "knn", contest.LEARNERS, when=real)]


def file_controls(lead: str, columns: tuple[str, ...] = ()) -> list[Control]:
    """The source of a view that also takes a file. Its `lead` goes back to all the rows of a new source."""
    return [
        Choice("source", options=("typed", "learners", "own"), resets=(lead,)),
        Upload("results", when=own, selects=(("source", "own"),), columns=columns, resets=(lead, *columns)),
        Choice("better", options=("lower", "higher"), when=lambda p: not real(p)),
    ]


def score_columns(table: Table) -> list[str]:
    """The columns of numbers, less a first one that only counts the rows, as "fold" does."""
    columns = [column for column in table.columns if column.kind == "number" and not column.is_index]
    if len(columns) > 2 and len(table) > 2:
        first = columns[0].values
        if first[0] in (0, 1) and (np.diff(first) == 1).all():
            del columns[0]
    return [column.name for column in columns]


def own_table(p: Settings) -> Table:
    """The visitor's table, if it can hold the scores of two learners."""
    table: Table | None = p.results
    if table is None:
        raise Refusal("no_results")
    if (found := len(score_columns(table))) < 2:
        raise Refusal("file_needs_two_learners", found=found)
    if len(table) > MOST_ROWS:
        raise Refusal("file_limit_rows", limit=MOST_ROWS)
    return table


def complete_rows(p: Settings, columns: Callable[[Settings], Sequence[str]]) -> int:
    """How many of the visitor's rows have a number in each of `columns(p)`."""
    with suppress(Refusal):  # the scene says why
        return len(own_table(p).numbers(*columns(p)).rows)
    return 0


def rows_in_use(name: str, rows: Callable[[Settings], int]) -> Any:
    """A lead that takes in the first so many of `rows(p)` rows, and by default all of them."""

    def most(p: Settings) -> int:
        return min(max(2, rows(p)), MOST_ROWS)

    def stops(p: Settings) -> tuple[int, ...]:
        return (*range(2, most(p), most(p) // 101 + 1), most(p))

    return Number(name, most, 2, most, stops=stops, keeps_effort=True)


def higher_is_better(p: Settings) -> bool:
    return p.better == "higher" and not real(p)


def learner_name(learner: str, t: Texts) -> str:
    return t(f"control.learner_a.options.{learner}")


def names(p: Settings, t: Texts) -> tuple[str, str]:
    """What to call learners A and B."""
    return (learner_name(p.learner_a, t), learner_name(p.learner_b, t)) if real(p) else ("A", "B")
