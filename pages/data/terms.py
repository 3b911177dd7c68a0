"""One table beside its scatter plot. Pick a term, and its part lights up in both."""

from dataclasses import dataclass

import numpy as np

from core import melons
from core.arrays import Bools, Floats
from ui import charts
from ui.cache import memo
from ui.controls import Choice, Number, Seed
from ui.lab import View
from ui.numbers import percent
from ui.scene import Cell, Chips, Figure, Formula, Handle, Readout, Scene, Table, Trace
from ui.settings import Settings
from ui.text import Texts

from . import field
from .vocabulary import FEATURES, SETS, TERMS, Part

DEALING = ("train", "train", "validation", "train", "test")
TREE_SIZES = (4, 3, 2)  # a tie on the validation set goes to the last, the simplest
COLUMNS = (*FEATURES, "label", "prediction")
_STEPS = np.linspace(melons.LOW, melons.HIGH, 40)
_CLOUD = melons.probability_density(np.stack(np.meshgrid(*_STEPS.T), axis=-1))
_THIRDS = np.linspace(melons.LOW, melons.HIGH, 2 * melons.LEVELS + 1)


@dataclass(frozen=True, eq=False)
class Lesson:
    x: Floats
    y: Floats
    sets: np.ndarray
    h: melons.Hypothesis
    errors: dict[str, float]


@memo
def lesson(n: int, finite: bool, seed: int) -> Lesson:
    """Grow trees on the training set, and keep the one that does best on the validation set."""
    x, taste = melons.draw(n, seed)
    y, sets = field.is_good(taste), np.resize(DEALING, n)
    train, validation = sets == "train", sets == "validation"
    trees = [melons.learn(x[train], y[train], size, finite=finite) for size in TREE_SIZES]
    h = min(reversed(trees), key=lambda tree: tree.error(x[validation], y[validation]))
    errors = {name: h.error(x[sets == name], y[sets == name]) for name in SETS}
    return Lesson(x, y, sets, h, errors | {"true": h.true_error(field.GOOD_OR_NOT)})


def scene(p: Settings, t: Texts) -> Scene:
    known = lesson(p.n, p.space == "finite", p.seed)
    part = TERMS[p.term]
    x = np.vstack([known.x, [p.density, p.sugar]])
    lit = np.isin([*known.sets, "unseen"], part.rows)
    lit[p.row - 1] |= "chosen" in part.rows
    cells = _cells(known, x, p, t)
    counts = {name: int(np.sum(known.sets == name)) for name in SETS}
    facts = {
        **cells[p.row - 1],
        **counts,
        **{f"{name}_error": percent(error, 0) for name, error in known.errors.items()},
        "row": p.row,
        "n": p.n,
        "good": int(known.y.sum()),
        "leaves": len(known.h.says),
        "guess": cells[-1]["prediction"],
    }
    key = f"meaning.{p.term}_{p.space}"
    return Scene(
        panels=[_terms(p, t), _table(known, cells, part, lit, p, t), _chart(known, x, part, lit, p, t)],
        readouts={
            **{
                f"{name}_error": Readout(
                    known.errors[name],
                    shown=percent(known.errors[name], 0),
                    note=t("of_rows", wrong=round(known.errors[name] * counts[name]), rows=counts[name]),
                    role=name,
                    lights=[name],
                )
                for name in SETS
            },
            "true_error": Readout(known.errors["true"], shown=percent(known.errors["true"]), role="truth"),
        },
        formulas=[_formula(known, p)],
        verdict=t(key if key in t else f"meaning.{p.term}", **facts),
        data=lambda: {
            t("density"): known.x[:, 0],
            t("sugar"): known.x[:, 1],
            t("label"): [row["label"] for row in cells[:-1]],
            t("set"): [t(f"sets.{name}") for name in known.sets],
        },
    )


def _cells(known: Lesson, x: Floats, p: Settings, t: Texts) -> list[dict[str, str]]:
    """What the learner sees of each row, the unseen one last, and what it answers."""
    if p.space == "finite":
        features = [[t(f"level.{level:.0f}") for level in row] for row in melons.levels(x)]
    else:
        features = [[f"{density:.3f}", f"{sugar:.1f}"] for density, sugar in x]
    labels = [*(t(f"is_good.{y:.0f}") for y in known.y), "?"]
    guesses = [t(f"is_good.{y:.0f}") for y in known.h.predict(x)]
    return [
        dict(zip(COLUMNS, (*row, label, guess), strict=True))
        for row, label, guess in zip(features, labels, guesses, strict=True)
    ]


def _terms(p: Settings, t: Texts) -> Chips:
    cells = [
        Cell(t(f"control.term.options.{term}"), set={"term": term}, selected=term == p.term) for term in TERMS
    ]
    return Chips(title=t("terms.pick"), cells=cells, columns=2, width=0.8)


def _table(
    known: Lesson, cells: list[dict[str, str]], part: Part, lit: Bools, p: Settings, t: Texts
) -> Table:
    rows = []
    for i, (name, row) in enumerate(zip([*known.sets, "unseen"], cells, strict=True)):
        is_seen = name != "unseen"
        shared = {
            "tags": (f"row{i}", name),
            "lights": (f"row{i}",),
            "set": {"row": i + 1} if is_seen else None,
        }
        head = Cell(
            f"{i + 1 if is_seen else '★'} {t(f'sets.{name}')}", role=name if is_seen else None, **shared
        )
        shown = [lit[i] and column in part.columns for column in COLUMNS]
        body = [
            Cell(row[column], role="ink" if is_lit else None, faded=not is_lit, **shared)
            for column, is_lit in zip(COLUMNS, shown, strict=True)
        ]
        rows.append([head, *body])
    # The unseen row comes first, to stay in sight when the table scrolls.
    return Table(
        title=t("terms.table"), header=["", *map(t, COLUMNS)], rows=[rows[-1], *rows[:-1]], width=1.05
    )


def _chart(known: Lesson, x: Floats, part: Part, lit: Bools, p: Settings, t: Texts) -> Figure:
    ringed = x[lit & part.rings]
    ring_role = part.rows[0] if len(part.rows) == 1 and part.rows[0] in SETS else "ink"
    shows_labels = "label" in part.columns or "prediction" in part.columns
    if shows_labels:
        points = field.by_class(known.x, known.y, field.CLASS_STYLE, [t("bad_melon"), t("good_melon")], 13)
    else:
        points = [charts.points(*known.x.T, "muted", size=13, name=t("terms.unlabelled"))]
    grips = [
        Handle(
            *x[i],
            t("terms.row", row=i + 1),
            shape="point",
            set={"row": i + 1},
            tags=(f"row{i}", name),
            lights=(f"row{i}",),
        )
        for i, name in enumerate(known.sets)
    ]
    unseen = Handle(
        *x[-1],
        t("control.term.options.unseen_instance"),
        shape="chip",
        text="★",
        role="ink",
        drag_x="density",
        drag_y="sugar",
        tags=(f"row{p.n}",),
        lights=(f"row{p.n}",),
    )
    return Figure(
        title=t("terms.chart"),
        alt=t("terms.alt", n=p.n, term=t(f"control.term.options.{p.term}")),
        **field.axes(t),
        traces=[
            *(trace for mark in part.marks for trace in _marks(mark, known, x, p, t)),
            charts.points(*ringed.T, ring_role, symbol="circle-open", size=28),
            *points,
        ],
        handles=[*grips, unseen],
        width=1.25,
    )


def _marks(mark: str, known: Lesson, x: Floats, p: Settings, t: Texts) -> list[Trace]:
    (left, bottom), (right, top), (density, sugar) = melons.LOW, melons.HIGH, x[p.row - 1]
    match mark:
        case "rug":
            return [charts.segments(left, x[:, 1], x[:, 0], x[:, 1], "ink/0.6")]
        case "arrow":
            return [charts.line([left, density, density], [sugar, sugar, bottom], "ink", dash="dot")]
        case "features" if p.space == "finite":
            return [
                charts.vertical(_THIRDS[2:-1:2, 0], "ink"),
                charts.horizontal(_THIRDS[2:-1:2, 1], "ink"),
                charts.points(
                    *(a.ravel() for a in np.meshgrid(*_THIRDS[1::2].T)), "ink", symbol="x", size=16
                ),
            ]
        case "space" | "features":
            return [charts.boxes(left, right, bottom, top, "ink/0.12", outline="ink")]
        case "truth":
            return [field.true_boundary(melons.GRADE_CUTS[-1:], name=t("true_boundary"))]
        case "regions":
            return field.regions(known.h, [role for role, _ in field.CLASS_STYLE])
        case _:
            roles = ["truth/0", "truth/0.5"]
            return [charts.heatmap(*_STEPS.T, _CLOUD, roles, low=0, high=_CLOUD.max(), smooth=True)]


def _formula(known: Lesson, p: Settings) -> Formula:
    i, x = p.row, known.x[p.row - 1]
    vector = (
        r";\ ".join(f"{v:.0f}" for v in melons.levels(x))
        if p.space == "finite"
        else rf"{x[0]:.3f};\ {x[1]:.1f}"
    )
    sign = "+" if known.y[i - 1] else "-"
    return Formula(
        [
            rf"D = \{{(\mathbf{{x}}_1, y_1), \dots, (\mathbf{{x}}_{{{p.n}}}, y_{{{p.n}}})\}},\quad",
            rf"\mathbf{{x}}_{{{i}}} = ({vector}),\quad y_{{{i}}} = {sign}1",
        ]
    )


VIEW = View(
    id="terms",
    controls=[
        Choice("term", "example", tuple(TERMS), place="marks"),
        Number("n", 10, 5, 60),
        Number("row", 1, 1, lambda p: p.n, place="marks"),
        Choice("space", options=("continuous", "finite")),
        Number("density", 0.97, melons.LOW[0], melons.HIGH[0], 0.001, place="marks"),
        Number("sugar", 12.5, melons.LOW[1], melons.HIGH[1], 0.1, place="marks"),
        Seed(),
    ],
    lead="n",
    scene=scene,
)
