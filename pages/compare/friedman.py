"""Friedman's test on several learners and data sets, and Nemenyi's critical difference."""

import math
from dataclasses import replace

import numpy as np

from occamlab.core import comparison
from occamlab.core.comparison import Friedman
from occamlab.pages.compare import inputs, null_chart, reporting
from occamlab.pages.compare.null_chart import Mark
from occamlab.pages.compare.score_table import (
    LONGEST_NAME,
    MOST_LEARNERS,
    MOST_ROWS_SHOWN,
    TYPED,
    results_of,
    set_count,
    table,
)
from occamlab.ui.lab import charts
from occamlab.ui.lab.array_controls import Rows
from occamlab.ui.lab.cache import memo
from occamlab.ui.lab.markup import script
from occamlab.ui.lab.numbers import latex
from occamlab.ui.lab.scene import Axis, Figure, Formula, Readout, Scene
from occamlab.ui.lab.text import Texts, texts
from occamlab.ui.lab.untyped import Grid, Settings, View

MOST_LOSERS_NAMED = 2


@memo
def exact_p(ranks: Rows) -> float | None:
    return comparison.friedman_exact_p(np.array(ranks))


def diagram(t: Texts, result: Friedman, learners: list[str], *, significant: bool) -> Figure:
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
        x=Axis(t("friedman.mean_rank"), 0, k + 1, ticks={rank: str(rank) for rank in range(1, k + 1)}),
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


def verdict(p: Settings, t: Texts, result: Friedman, p_value: float, learners: list[str]) -> str:
    facts = {"p": reporting.p_claim(p_value)}
    if p_value > p.alpha:
        return t("friedman.unproven", sets=len(result.ranks), **facts)
    ahead_of: dict[int, list[str]] = {}
    for pair in result.different_pairs:
        winner, loser = sorted(pair, key=lambda i: result.mean_ranks[i])
        ahead_of.setdefault(loser, []).append(learners[winner])
    if not ahead_of:
        return t("friedman.no_pair", **facts)
    if len(ahead_of) > MOST_LOSERS_NAMED:
        return t("friedman.many_pairs", count=len(result.different_pairs), **facts)
    losses = (t("friedman.trails", a=learners[i], b=t("comma").join(ahead)) for i, ahead in ahead_of.items())
    undecided = len(result.different_pairs) < math.comb(len(learners), 2)
    return t("friedman.pairs", pairs=t("semicolon").join(losses), **facts) + t("friedman.others") * undecided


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


def scene(p: Settings, t: Texts) -> Scene:
    given = results_of(p, t)
    scores = given.scores[: p.sets]
    result = comparison.friedman(-scores if inputs.higher_is_better(p) else scores, p.alpha)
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
            diagram(t, result, given.learners, significant=significant),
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
        tone="warning" if misleading else "good" if significant else "neutral",
        notices=notices,
        data=lambda: (
            {"dataset": given.tasks[:n]}
            | {f"score {name}": scores[:, j] for j, name in enumerate(given.learners)}
            | {f"rank {name}": result.ranks[:, j] for j, name in enumerate(given.learners)}
        ),
        progress=len(given.scores) / len(given.tasks),
    )


def code(p: Settings) -> str:
    scores = None if inputs.real(p) else results_of(p, texts("en", "compare")).scores.tolist()
    return script("compare_friedman", p=p, scores=scores, higher=inputs.higher_is_better(p))


VIEW = View(
    id="friedman",
    controls=[
        *inputs.file_controls("sets"),
        Grid(
            "table",
            TYPED,
            step=0.01,
            place="sheet",
            when=inputs.typed,
            rows=(2, MOST_ROWS_SHOWN),
            columns=(2, MOST_LEARNERS),
        ),
        inputs.rows_in_use("sets", set_count),
        inputs.ALPHA,
        inputs.SEED,
    ],
    lead="sets",
    scene=scene,
    code=code,
)
