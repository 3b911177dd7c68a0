"""Is any learner the best?"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from core import no_free_lunch as nfl
from core.arrays import Floats, Ints
from core.concept_tables import TABLES
from core.concepts import InputSpace
from ui import charts
from ui.cache import memo
from ui.controls import Choice, Number
from ui.lab import Exercise, Lab, Question, View
from ui.numbers import latex, percent
from ui.scene import Axis, Cell, Chips, Drag, Figure, Formula, Handle, Readout, Scene, Stack
from ui.settings import Settings
from ui.text import Texts

SPACES = {"purchase": InputSpace(TABLES["purchase"].domains), "bits": InputSpace(["01"] * 3)}
TRAINING_ROWS = {"purchase": TABLES["purchase"].rows, "bits": tuple(map(tuple, ("000", "011", "101", "110")))}
NAMES = list(nfl.LEARNERS)
PERVERSE = NAMES.index("perverse")
TILTS = np.linspace(0, 1, 51)
TIE = 1e-9


@dataclass(frozen=True)
class Results:
    """Mistakes by learner and by target, where a target's number is its truth table."""

    mistakes: Ints
    unseen: int

    @property
    def errors(self) -> Floats:
        return self.mistakes / self.unseen


@memo
def results(space: str, train: int) -> Results:
    inputs = SPACES[space]
    seen = [i for i in range(inputs.size) if train >> i & 1]
    mistakes = [nfl.off_training_mistakes(inputs, seen, learner) for learner in nfl.LEARNERS.values()]
    return Results(np.array(mistakes), inputs.size - len(seen))


@memo
def lengths(space: str, language: str) -> Ints:
    return nfl.LANGUAGES[language](SPACES[space])


@memo
def tilted_errors(space: str, train: int, language: str) -> Floats:
    return (
        results(space, train).errors
        @ np.array([nfl.prior(lengths(space, language), tilt) for tilt in TILTS]).T
    )


def target_count(p: Settings) -> int:
    return 2 ** SPACES[p.space].size


def learner_name(t: Texts, i: int) -> str:
    return t(f"control.learner.options.{NAMES[i]}")


def learner_axis(t: Texts) -> Axis:
    return Axis("", len(NAMES) - 0.4, -0.6, ticks={i: learner_name(t, i) for i in range(len(NAMES))})


def input_chips(p: Settings, t: Texts, target: int | None = None) -> Chips:
    """The inputs, each moved into or out of the training set by a click, with one target's answers."""
    inputs, cells = SPACES[p.space], []
    for i in range(inputs.size):
        row = [str(value) for value in inputs[i]]
        text = "".join(row) if p.space == "bits" else " · ".join(t(f"concept.{value}") for value in row)
        part, toggled = "train" if p.train >> i & 1 else "test", p.train ^ 1 << i
        note = t(f"part.{part}") + (
            "" if target is None else t("answer.yes" if target >> i & 1 else "answer.no")
        )
        usable = 0 < toggled < target_count(p) - 1
        cells.append(Cell(text, note=note, role=part, set={"train": toggled} if usable else None))
    title = t("inputs.title") if target is None else t("inputs.target", number=p.targets)
    return Chips(title=title, cells=cells)


def error_bars(p: Settings, t: Texts, errors: Floats, title: str) -> Figure:
    rows, chosen = np.arange(len(NAMES)), NAMES.index(p.learner)
    groups = {
        "muted/0.5": (rows != chosen) & (rows != PERVERSE),
        "rival": (rows == PERVERSE) & (rows != chosen),
        "model": rows == chosen,
    }
    shown = [f"{error:.3f}" for error in errors]
    return Figure(
        title=title,
        alt="; ".join(f"{learner_name(t, i)} {text}" for i, text in enumerate(shown)),
        x=Axis(t("axis.error"), 0, 1.25, ticks={0: "0", 0.5: "½", 1: "1"}),
        y=learner_axis(t),
        traces=[
            *(
                charts.boxes(0, errors[on], rows[on] - 0.36, rows[on] + 0.36, role)
                for role, on in groups.items()
            ),
            charts.vertical(0.5, "ink"),
            charts.labels(np.full(len(rows), 1.13), rows, shown),
        ],
        handles=[
            Handle(1.13, i, learner_name(t, i), shape="point", set={"learner": name})
            for i, name in enumerate(NAMES)
        ],
        width=0.8,
    )


def error_readouts(p: Settings, t: Texts, errors: Floats) -> dict[str, Readout]:
    chosen = NAMES.index(p.learner)
    return {
        "error": Readout(errors[chosen], label=learner_name(t, chosen), role="model"),
        "perverse_error": Readout(errors[PERVERSE], role="rival"),
        "spread": Readout(round(float(np.ptp(errors)), 12)),
    }


def extremes(t: Texts, errors: Floats) -> dict[str, object]:
    best, worst = int(np.argmin(errors.round(9))), int(np.argmax(errors.round(9)))
    return {
        "best": learner_name(t, best),
        "low": errors[best],
        "worst": learner_name(t, worst),
        "high": errors[worst],
    }


def targets_scene(p: Settings, t: Texts) -> Scene:
    scored, total, chosen = results(p.space, p.train), target_count(p), NAMES.index(p.learner)
    order = np.argsort(lengths(p.space, "rules"), kind="stable")
    counted, errors = scored.mistakes[:, order[: p.targets]], scored.errors[:, order]
    means = counted.sum(axis=1) / (p.targets * scored.unseen)
    ahead = np.sign(counted[PERVERSE] - counted[chosen])
    grid = Figure(
        title=t("grid.title"),
        alt=t("grid.alt", learners=len(NAMES), total=total),
        x=Axis(t("grid.axis"), 0.5, total + 0.5),
        y=learner_axis(t),
        traces=[
            charts.heatmap(
                np.arange(1, total + 1),
                np.arange(len(NAMES)),
                errors,
                ["faint", "bad"],
                low=0,
                high=1,
            ),
            charts.horizontal(np.arange(len(NAMES) + 1) - 0.5, "paper", dash="solid", width=6),
            charts.boxes(p.targets + 0.5, np.inf, -np.inf, np.inf, "paper/0.8"),
        ],
        handles=[
            Handle(
                p.targets + 0.5,
                0,
                t("control.targets.label"),
                shape="rule",
                role="ink",
                drag_x=Drag("targets", 0.5),
            )
        ],
    )
    case = "all" if p.targets == total else "level" if np.ptp(means) < TIE else "some"
    fraction = rf"\frac{{{counted[chosen].sum()}}}{{{p.targets} \times {scored.unseen}}}"
    return Scene(
        panels=[
            Stack(panels=[grid, input_chips(p, t, int(order[p.targets - 1]))], width=1.5),
            error_bars(p, t, means, t("bars.mean", count=p.targets)),
        ],
        readouts=error_readouts(p, t, means)
        | {
            "wins": Readout(int((ahead > 0).sum()), role="good"),
            "losses": Readout(int((ahead < 0).sum()), role="bad"),
        },
        formulas=[
            Formula(
                [
                    r"\frac{1}{|F|}\sum_{f \in F} E_{ote}(\mathfrak{L} \mid X, f)",
                    f"= {fraction}",
                    f"= {latex(means[chosen])}",
                ],
                learner_name(t, chosen),
            )
        ],
        verdict=t(f"verdict.{case}", count=p.targets, total=total, **extremes(t, means)),
        data=lambda: (
            {t("data.target"): truth_table_texts(p, order)}
            | {learner_name(t, i): row for i, row in enumerate(errors)}
        ),
    )


def truth_table_texts(p: Settings, targets: Ints) -> list[str]:
    return [
        " ".join(map(str, row))
        for row in nfl.truth_tables(targets.tolist(), SPACES[p.space].size).astype(int)
    ]


def prior_scene(p: Settings, t: Texts) -> Scene:
    length, chosen = lengths(p.space, p.language), NAMES.index(p.learner)
    weights = nfl.prior(length, p.tilt)
    errors, curves = results(p.space, p.train).errors @ weights, tilted_errors(p.space, p.train, p.language)
    gaps = np.full((len(NAMES), 1), np.nan)
    fan = Figure(
        title=t("fan.title"),
        alt=t("fan.alt", **extremes(t, curves[:, -1])),
        x=Axis(t("control.tilt.label"), 0, 1),
        y=Axis(t("axis.error"), -0.03, 1.03, ticks={0: "0", 0.5: "½", 1: "1"}),
        traces=[
            charts.line(
                np.tile(np.append(TILTS, np.nan), len(NAMES)),
                np.hstack([curves, gaps]).ravel(),
                "muted/0.5",
                width=1.5,
                name=t("fan.others"),
            ),
            charts.line(TILTS, curves[PERVERSE], "rival", dash="dash", name=learner_name(t, PERVERSE)),
            charts.line(TILTS, curves[chosen], "model", name=learner_name(t, chosen)),
            charts.points([p.tilt] * 2, errors[[PERVERSE, chosen]], ["rival", "model"], size=13),
        ],
        handles=[Handle(p.tilt, 0.5, t("control.tilt.label"), shape="rule", role="ink", drag_x="tilt")],
    )
    simplest = np.flatnonzero(length == 0)
    tiles = [
        Cell(swatches=["positive" if answer else "negative/0.3" for answer in answers])
        for answers in nfl.truth_tables(simplest.tolist(), SPACES[p.space].size)
    ]
    case = (
        "flat" if np.ptp(errors) < TIE else "reversed" if errors[PERVERSE] < errors.min() + TIE else "tilted"
    )
    return Scene(
        panels=[
            Stack(panels=[fan, input_chips(p, t)], width=1.3),
            Stack(
                panels=[
                    error_bars(p, t, errors, t("bars.expected")),
                    Chips(title=t("simplest", count=len(tiles)), cells=tiles, columns=min(len(tiles), 7)),
                ]
            ),
        ],
        readouts=error_readouts(p, t, errors)
        | {"simplest_weight": Readout(weights[simplest].sum(), shown=percent(weights[simplest].sum()))},
        formulas=[
            Formula(rf"P(f) \propto (1 - {p.tilt:.3g})^{{\ell(f)}}", t("formula.prior")),
            Formula(
                rf"\sum_f P(f)\,E_{{ote}}(\mathfrak{{L}} \mid X, f) = {latex(errors[chosen])}",
                learner_name(t, chosen),
            ),
        ],
        verdict=t(f"verdict.{case}", **extremes(t, errors)),
        data=lambda: (
            {t("control.tilt.label"): TILTS} | {learner_name(t, i): row for i, row in enumerate(curves)}
        ),
    )


SHARED = [
    Choice("space", options=tuple(SPACES), resets=("train", "targets")),
    Choice("learner", options=NAMES),
    Number(
        "train",
        lambda p: SPACES[p.space].mask(*TRAINING_ROWS[p.space]),
        1,
        lambda p: target_count(p) - 2,
        place="marks",
    ),
]
TARGETS = Number(
    "targets", target_count, 1, target_count, stops=lambda p: (*range(1, 65), *range(68, 257, 4))
)
PRIOR = [Choice("language", options=tuple(nfl.LANGUAGES), place="stage"), Number("tilt", 0.6, 0, 1, 0.02)]


def _who_leads(readouts: Mapping[str, Any]) -> str:
    gap = readouts["perverse_error"] - readouts["error"]
    return "equal" if abs(gap) < TIE else "tree" if gap > 0 else "perverse"


LAB = Lab(
    id="no-free-lunch",
    views=[
        View(id="targets", controls=[*SHARED, TARGETS], lead="targets", scene=targets_scene),
        View(id="prior", controls=[*SHARED, *PRIOR], lead="tilt", scene=prior_scene),
    ],
    presets={
        "simple_only": "targets=16",
        "larger": "space=bits",
        "razor": "view=prior&tilt=0.8",
        "chequered": "view=prior&language=chequered&tilt=0.8",
        "conjunctive": "view=prior&language=conjunctions&tilt=1&learner=specific",
    },
    questions=[
        Question(id="average", link="view=targets", options=("tree", "perverse", "equal"), answer=_who_leads),
        Question(
            id="language",
            link="view=prior&language=chequered&tilt=0.8",
            options=("tree", "perverse", "equal"),
            answer=_who_leads,
        ),
        Exercise(
            id="weight",
            draw=lambda rng: f"view=prior&language=conjunctions&tilt={rng.choice([0, 0.5, 0.8, 0.9])}",
            readout="simplest_weight",
        ),
    ],
)
