"""Friedman's test on several learners and data sets, and Nemenyi's critical difference."""

import math
from dataclasses import replace

import numpy as np

from occamlab.core import comparison
from occamlab.core.arrays import Floats
from occamlab.core.comparison import Friedman
from occamlab.pages.compare import inputs, null_chart, reporting
from occamlab.pages.compare.inputs import Direction
from occamlab.pages.compare.null_chart import Mark
from occamlab.pages.compare.score_table import MOST_ROWS_SHOWN, ManyLearners, Results, results_of
from occamlab.ui.lab import charts
from occamlab.ui.lab.array_controls import Rows
from occamlab.ui.lab.cache import memo
from occamlab.ui.lab.markup import script
from occamlab.ui.lab.numbers import latex, number
from occamlab.ui.lab.scene import Axis, Cell, Figure, Formula, Readout, Scene, Table
from occamlab.ui.lab.text import Texts, texts
from occamlab.ui.lab.views import View

LONGEST_NAME = 16


@memo
def exact_p(ranks: Rows) -> float | None:
    return comparison.friedman_exact_p(np.array(ranks))


def table(p: ManyLearners, t: Texts, given: Results, ranks: Floats) -> Table:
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


def diagram(
    t: Texts, direction: Direction, result: Friedman, learners: list[str], *, significant: bool
) -> Figure:
    """Zhou's form: a bar one critical difference long about each mean rank.

    Nemenyi's test only follows a significant Friedman test, so no learner is greyed as worse without one.
    """
    k, half, ranks = len(learners), result.critical_difference / 2, result.mean_ranks
    rows = np.arange(k)
    best = ranks.min()
    apart = significant & (ranks - best > result.critical_difference)
    listing = ", ".join(f"{name} {rank:.4g}" for name, rank in zip(learners, ranks, strict=True))
    return Figure(
        title=t("friedman.diagram"),
        alt=t("friedman.alt", ranks=listing, distance=result.critical_difference),
        x=Axis(
            t("friedman.mean_rank_unknown" if direction == "unknown" else "friedman.mean_rank"),
            0,
            k + 1,
            ticks={rank: str(rank) for rank in range(1, k + 1)},
        ),
        y=Axis("", k - 0.4, -0.7, ticks={i: name[:LONGEST_NAME] for i, name in enumerate(learners)}),
        traces=[
            charts.vertical(best + half, "model/0.5", dash="dot"),
            *(
                charts.segments(ranks[part] - half, rows[part], ranks[part] + half, rows[part], role, width=5)
                for part, role in ((~apart, "model"), (apart, "muted"))
            ),
            charts.points(ranks, rows, "ink", size=12),
            charts.labels(ranks, rows - 0.08, [f"{rank:.4g}" for rank in ranks], position="top center"),
        ],
        width=1.4,
    )


def verdict(p: ManyLearners, t: Texts, result: Friedman, p_value: float, learners: list[str]) -> str:
    facts = {"p": reporting.p_claim(p_value)}
    if p_value > p.alpha:
        return t("friedman.unproven", sets=len(result.ranks), **facts)
    gaps = result.mean_ranks - result.mean_ranks.min()
    first, behind = (
        [name for name, chosen in zip(learners, among, strict=True) if chosen]
        for among in (gaps == 0, gaps > result.critical_difference)
    )
    words = "friedman.higher" if inputs.direction(p) == "unknown" else "friedman.better"
    facts["first"] = t("comma").join(first)
    if not behind:
        return t(f"{words}.none", **facts)
    if len(first) + len(behind) == len(learners) and len(behind) > 1:
        return t(f"{words}.all", **facts)
    undecided = len(first) + len(behind) < len(learners)
    return t(f"{words}.some", behind=t("comma").join(behind), **facts) + t("friedman.others") * undecided


def formulas(result: Friedman) -> list[Formula]:
    n, k = result.ranks.shape
    chi2 = latex(result.chi2, 4)
    f_value = [] if result.statistic in (None, math.inf) else [f"={latex(result.statistic or 0, 4)}"]
    return [
        Formula([rf"\chi^2=\frac{{12N}}{{k(k+1)}}\sum(r_i-{(k + 1) / 2:g})^2", f"={chi2}"]),
        Formula([rf"F=\frac{{{n - 1}\cdot{chi2}}}{{{n}\cdot{k - 1}-{chi2}}}", *f_value]),
        Formula(
            [
                rf"CD={latex(result.q, 4)}\sqrt{{\frac{{{k}\cdot{k + 1}}}{{6\cdot{n}}}}}",
                f"={latex(result.critical_difference, 4)}",
            ]
        ),
    ]


def scene(p: ManyLearners, t: Texts) -> Scene:
    given = results_of(p, t)
    scores = given.scores[: p.sets]
    direction = inputs.direction(p)
    result = comparison.friedman(scores if direction == "lower" else -scores, p.alpha)
    n, k = scores.shape
    exact = exact_p(tuple(map(tuple, result.ranks.tolist())))
    unanimous = result.statistic == math.inf
    statistic, p_value = (None, exact) if unanimous else (result.statistic, result.p_value)
    assert p_value is not None
    misleading = exact is not None and (exact <= p.alpha) != (p_value <= p.alpha)
    significant = (p_value <= p.alpha) != misleading
    notices = list(given.notices)
    if result.different_pairs and not significant:
        notices.append(t("friedman.no_follow_up"))
    if unanimous:
        notices.append(t("friedman.unanimous"))
    if len(given.scores) > MOST_ROWS_SHOWN:
        notices.append(t("friedman.cut", shown=MOST_ROWS_SHOWN, rows=len(given.scores)))
    null_name = f"F({k - 1}, {(k - 1) * (n - 1)})"
    return Scene(
        panels=[
            table(p, t, given, result.ranks),
            null_chart.continuous(result, p.alpha, Axis("F", 0, 16), [Mark("F", statistic)], t, null_name),
            diagram(t, direction, result, given.learners, significant=significant),
        ],
        readouts={
            "chi2": Readout(result.chi2, hidden=True),
            "statistic": Readout(statistic, note=t("friedman.zero") if unanimous else "", role="test"),
            "critical": reporting.critical_readout(result, p.alpha, "F", t),
            "p_value": reporting.p_readout(p_value),
            "p_exact": replace(reporting.p_readout(exact, role=None), hidden=exact is None),
            "critical_difference": Readout(result.critical_difference, role="model"),
        },
        formulas=formulas(result),
        verdict=(
            t(f"friedman.exact_{'rejects' if significant else 'does_not'}", p=p_value, exact=exact)
            if misleading
            else verdict(p, t, result, p_value, given.learners)
        ),
        tone="warning" if misleading else reporting.tone(direction, significant),
        buttons=reporting.direction_buttons(direction, t),
        notices=notices,
        data=lambda: (
            {"dataset": given.tasks[:n]}
            | {f"score {name}": scores[:, j] for j, name in enumerate(given.learners)}
            | {f"rank {name}": result.ranks[:, j] for j, name in enumerate(given.learners)}
        ),
        progress=len(given.scores) / len(given.tasks),
    )


def code(p: ManyLearners) -> str:
    scores = None if inputs.real(p) else results_of(p, texts("en", "compare")).scores.tolist()
    return script("compare_friedman", p=p, scores=scores, higher=inputs.direction(p) != "lower")


VIEW = View(
    id="friedman",
    settings=ManyLearners,
    lead="sets",
    scene=scene,
    code=code,
)
