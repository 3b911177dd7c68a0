"""The scores of several learners on several data sets: where they come from, and their table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from string import ascii_uppercase

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.core.comparison import contest
from occamlab.core.errors import Refusal
from occamlab.pages.compare import inputs
from occamlab.ui.lab.numbers import number
from occamlab.ui.lab.scene import Cell, Table
from occamlab.ui.lab.text import Texts
from occamlab.ui.lab.untyped import Settings
from occamlab.ui.tables.table import Table as OwnTable

MOST_LEARNERS = 12
MOST_ROWS_SHOWN = 40
LONGEST_NAME = 16
TYPED = (
    (0.11, 0.13, 0.12, 0.17),
    (0.22, 0.2, 0.25, 0.24),
    (0.05, 0.06, 0.09, 0.08),
    (0.31, 0.34, 0.33, 0.38),
    (0.14, 0.15, 0.18, 0.21),
    (0.08, 0.07, 0.1, 0.13),
    (0.26, 0.29, 0.28, 0.32),
    (0.17, 0.19, 0.22, 0.23),
)


@dataclass(frozen=True, eq=False)
class Results:
    """A row of `scores` for each of `tasks`, and a column for each of `learners`.

    While real learners are still being fitted, the last tasks have no row yet.
    """

    scores: Floats
    tasks: list[str]
    learners: list[str]
    notices: Sequence[str] = ()


def results_of(p: Settings, t: Texts) -> Results:
    if inputs.own(p):
        return own_results(inputs.own_table(p), t)
    if inputs.typed(p):
        scores = np.array(p.table)
        return Results(scores, numbered(range(len(scores))), list(ascii_uppercase[: scores.shape[1]]))
    errors = [
        [contest.fold_errors(task, learner, 5, 1, p.seed).mean() for learner in contest.LEARNERS]
        for task in contest.TASKS[: p.effort + 2]  # the test needs two, and each effort adds one
    ]
    tasks = [t(f"control.dataset.options.{task}") for task in contest.TASKS]
    return Results(np.array(errors), tasks, [inputs.learner_name(learner, t) for learner in contest.LEARNERS])


def own_results(table: OwnTable, t: Texts) -> Results:
    """The first column of text, if there is one, names the data sets."""
    if len(learners := inputs.score_columns(table)) > MOST_LEARNERS:
        raise Refusal("file_limit_columns", limit=MOST_LEARNERS)
    picked = table.numbers(*learners)
    kept = np.searchsorted(table.rows, picked.rows).tolist()
    words = [column for column in table.columns if column.kind == "text"]
    tasks = [words[0].cells[i] for i in kept] if words else numbered(kept)
    ignored = [t("friedman.ignored", column=column.name) for column in words[1:MOST_LEARNERS]]
    return Results(np.column_stack(picked.arrays), tasks, learners, [*picked.notices(t), *ignored])


def numbered(rows: Iterable[int]) -> list[str]:
    return [f"D{i + 1}" for i in rows]


def table(p: Settings, t: Texts, given: Results, ranks: Floats) -> Table:
    k = len(given.learners)

    def cell(i: int, j: int) -> Cell:
        if i >= len(given.scores):
            return Cell("…", note="—", faded=True)
        score, counted = given.scores[i, j], i < len(ranks)
        return Cell(
            f"{score:.3f}" if inputs.real(p) else number(score),
            label=f"{given.tasks[i]}, {given.learners[j]}",
            note=t("friedman.rank", rank=ranks[i, j]) if counted else "—",
            edit=f"table.{i}.{j}" if inputs.typed(p) else None,
            role="model" if counted else None,
            shade=0.4 * (k - ranks[i, j]) / (k - 1) if counted else 0,
            faded=not counted,
        )

    rows = [
        [Cell(task[:LONGEST_NAME], header=True), *(cell(i, j) for j in range(k))]
        for i, task in enumerate(given.tasks[:MOST_ROWS_SHOWN])
    ]
    header = ["", *(name[:LONGEST_NAME] for name in given.learners)]
    return Table(title=t("friedman.table"), header=header, rows=rows, width=min(0.35 * (k + 1), 2.5))


def set_count(p: Settings) -> int:
    if inputs.own(p):
        return inputs.complete_rows(p, lambda p: inputs.score_columns(p.results))
    return len(contest.TASKS if inputs.real(p) else p.table)
