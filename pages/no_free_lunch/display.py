"""The learners and the inputs, drawn alike in both views."""

from dataclasses import replace

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.core.hypotheses.concepts import Row
from occamlab.ui.lab import charts
from occamlab.ui.lab.scene import Axis, Cell, Chips, Figure, Handle, Readout
from occamlab.ui.lab.text import Texts

from .contest import NAMES, PERVERSE, SPACES, Contest, target_count


def learner_name(t: Texts, i: int) -> str:
    return t(f"control.learner.options.{NAMES[i]}")


def learner_axis(t: Texts) -> Axis:
    return Axis("", len(NAMES) - 0.4, -0.6, ticks={i: learner_name(t, i) for i in range(len(NAMES))})


def input_text(p: Contest, t: Texts, row: Row) -> str:
    return (
        "".join(map(str, row))
        if p.space == "bits"
        else t("comma").join(t(f"concept.{value}") for value in row)
    )


def input_chips(p: Contest, t: Texts, target: int | None = None, number: int = 0) -> Chips:
    """The inputs, each moved into or out of the training set by a click, with one target's answers."""
    inputs, cells = SPACES[p.space], []
    for i in range(inputs.size):
        part, toggled = "train" if p.train >> i & 1 else "test", p.train ^ 1 << i
        answer = "" if target is None else t("answer.yes" if target >> i & 1 else "answer.no")
        cell = Cell(input_text(p, t, inputs[i]), note=t(f"part.{part}") + answer, role=part)
        movable = 0 < toggled < target_count(p) - 1
        cells.append(replace(cell, set={"train": toggled}, label=t(f"move.{part}")) if movable else cell)
    title = t("inputs.title") if target is None else t("inputs.target", number=number)
    return Chips(title=title, cells=cells, columns=inputs.size // 2)


def error_bars(p: Contest, t: Texts, errors: Floats, title: str) -> Figure:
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


def error_readouts(p: Contest, t: Texts, errors: Floats) -> dict[str, Readout]:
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
