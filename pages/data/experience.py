"""Learning as improvement through experience: feed in rows, and the error on new melons falls."""

from functools import cache

import numpy as np

from core import melons
from core.arrays import Floats
from core.estimates import Spread
from ui import charts
from ui.cache import memo
from ui.controls import Number, Seed, log_stops
from ui.lab import View
from ui.numbers import latex, percent
from ui.scene import Axis, Figure, Formula, Readout, Scene
from ui.settings import Settings
from ui.text import Texts

from . import field

FEWEST, MOST = 2, 400
SIZES = log_stops(FEWEST, MOST, 8)
RUNS_A_BATCH, BATCHES = 2, 10

least_error = cache(melons.least_error)


@memo
def learned(n: int, seed: int) -> tuple[melons.Hypothesis, float]:
    h = melons.learn_good_melons(n, seed)
    return h, h.true_error(field.GOOD_OR_NOT)


@memo
def other_runs(seed: int, batch: int) -> Floats:
    """The true error at each size, for learners fed on other melons."""
    runs = range(1 + batch * RUNS_A_BATCH, 1 + (batch + 1) * RUNS_A_BATCH)
    return np.array(
        [
            [melons.learn_good_melons(n, seed, run).true_error(field.GOOD_OR_NOT) for n in SIZES]
            for run in runs
        ]
    )


def scene(p: Settings, t: Texts) -> Scene:
    x, taste = melons.draw(p.examples, p.seed)
    y = field.is_good(taste)
    h, error = learned(p.examples, p.seed)
    sizes = sorted({*SIZES, p.examples})
    own = [learned(n, p.seed)[1] for n in sizes if n <= p.examples]
    batches = min(p.effort + 1, BATCHES)
    spreads = [Spread(errors) for errors in np.vstack([other_runs(p.seed, b) for b in range(batches)]).T]
    mean = np.array([spread.mean for spread in spreads])
    margin = np.array([spread.standard_error for spread in spreads], dtype=float)
    runs = batches * RUNS_A_BATCH
    facts = {
        "n": p.examples,
        "error": percent(error),
        "first": percent(own[0]),
        "least": percent(least_error()),
    }
    seen = Figure(
        title=t("experience.field"),
        alt=t("experience.field_alt", **facts),
        **field.axes(t),
        traces=[
            *field.regions(h, [role for role, _ in field.CLASS_STYLE]),
            field.true_boundary(melons.GRADE_CUTS[-1:], name=t("true_boundary")),
            *field.by_class(
                x, y, field.CLASS_STYLE, [t("bad_melon"), t("good_melon")], 11 if len(y) < 80 else 7
            ),
        ],
    )
    curve = Figure(
        title=t("experience.curve"),
        alt=t("experience.curve_alt", **facts),
        x=Axis(
            t("control.examples.label"),
            FEWEST * 0.9,
            MOST * 1.1,
            log=True,
            ticks={n: str(n) for n in (2, 5, 10, 20, 50, 100, 200, 400)},
        ),
        y=Axis(t("readout.true_error"), 0, 0.7, format=".0%"),
        traces=[
            charts.area(SIZES, mean - margin, mean + margin, "muted/0.2"),
            charts.line(SIZES, mean, "muted", width=2, name=t("experience.mean", runs=runs)),
            charts.horizontal(least_error(), "ink", dash="dot", name=t("readout.least_error")),
            charts.line(sizes[: len(own)], own, "truth", symbol="circle", name=t("experience.own")),
            charts.points(p.examples, error, "truth", size=15),
        ],
    )
    state = "start" if p.examples == FEWEST else "better" if error < own[0] else "unlucky"
    return Scene(
        panels=[seen, curve],
        readouts={
            "train_error": Readout(h.error(x, y), shown=percent(h.error(x, y)), role="train"),
            "true_error": Readout(error, shown=percent(error), role="truth"),
            "least_error": Readout(least_error(), shown=percent(least_error())),
            "leaves": Readout(len(h.says), role="model"),
        },
        formulas=[
            Formula(
                rf"E(h; \mathcal{{D}}) = P_{{(\mathbf{{x}}, y) \sim \mathcal{{D}}}}(h(\mathbf{{x}}) \ne y) = {latex(error)}"
            )
        ],
        verdict=t(f"experience.{state}", **facts),
        data=lambda: {t("density"): x[:, 0], t("sugar"): x[:, 1], t("label"): y.astype(int)},
        progress=batches / BATCHES,
    )


VIEW = View(
    id="experience",
    controls=[Number("examples", 100, FEWEST, MOST, stops=SIZES), Seed()],
    lead="examples",
    scene=scene,
)
