"""Where the labels and scores come from: two bells, a real classifier, or the visitor's table."""

import math
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np
from cachetools import cached

from core.arrays import Bools, Floats
from core.errors import Refusal
from core.metrics import Ranking, rank
from core.scores import CANCER_FEATURES, TwoBells, cancer_scores
from ui.array_controls import LARGEST_COORDINATE
from ui.cache import memo
from ui.controls import Choice, Number, Seed, Toggle, Upload, log_stops
from ui.files.table import Column, Labelled, Table
from ui.settings import Settings
from ui.text import Texts

MOST_GENERATED = 200_000
MOST_STEPS = 125


@dataclass(frozen=True)
class Scale:
    """The thresholds at which the slider rests. They also span the score axis."""

    stops: tuple[float, ...]
    start: float


def _scale(low: float, high: float, start: float | None = None) -> Scale:
    """Round stops that cover low to high, starting in the middle unless told."""
    rough = (high - low) / MOST_STEPS
    power = math.floor(math.log10(rough))
    digit = next(digit for digit in (1, 2, 5, 10) if digit * 10.0**power >= rough)
    step = digit * 10.0**power
    steps = range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)
    stops = tuple(float(f"{i * digit}e{power}") for i in steps)
    return Scale(stops, stops[len(stops) // 2] if start is None else start)


BELLS, PROBABILITY = _scale(-5, 5), _scale(0, 1)


# Not `memo`: controls are settled before a visitor's own cache is chosen. An entry dies with its table.
@cached(WeakKeyDictionary(), key=lambda column: column)
def column_scale(column: Column) -> Scale:
    """A scale for any scores. A few that are far off stay beyond it, so that they cannot squeeze the rest."""
    values = column.values[np.abs(column.values) <= LARGEST_COORDINATE]
    if not values.size:
        return PROBABILITY
    least, low, high, most = np.quantile(values, [0, 0.02, 0.98, 1], method="nearest").tolist()
    if least >= 0 and most <= 1 and (least < 0.5 <= most or least == most):
        return PROBABILITY
    if high > low:
        least, most = max(least, 2 * low - high), min(most, 2 * high - low)
    # The floors keep neighbouring stops apart in floating point.
    room = max(0.03 * (most - least), 1e-12 * abs(most), 1e-300) if most > least else max(abs(most) / 10, 1)
    return _scale(least - room, most + room)


def scale_of(p: Settings) -> Scale:
    if p.scores is not None and p.score_column:
        return column_scale(p.scores.columns[int(p.score_column) - 1])
    return BELLS if p.dataset == "bells" else PROBABILITY


def _column_choice(name: str, role: int, resets: str) -> Choice:
    """The column of labels (role 0) or of scores (role 1), among those that can serve."""

    def ids(p: Settings, names: list[str]) -> list[str]:
        return [str(i + 1) for i, column in enumerate(p.scores.columns) if column.name in names]

    def options(p: Settings) -> list[str]:
        if p.scores is None:
            return []
        return ids(p, [c.name for c in p.scores.columns if c.kind == "number"] if role else p.scores.binary)

    def default(p: Settings) -> str | None:
        with suppress(Refusal):  # `source_of` says why
            return None if p.scores is None else ids(p, [p.scores.default_label_score()[role]])[0]
        return None

    return Choice(
        name,
        default,
        options,
        label=lambda p, option: p.scores.columns[int(option) - 1].name,
        when=lambda p: bool(options(p)),
        resets=(resets,),
    )


def _bells(p: Settings) -> bool:
    return p.dataset == "bells"


CONTROLS = [
    Choice("dataset", options=("bells", "cancer", "own"), resets=("threshold",)),
    Upload(
        "scores",
        when=lambda p: p.dataset == "own",
        selects=(("dataset", "own"),),
        columns=("label_column", "score_column"),
        resets=("label_column", "score_column", "swapped", "threshold"),
    ),
    _column_choice("label_column", 0, resets="swapped"),
    _column_choice("score_column", 1, resets="threshold"),
    Toggle("swapped", when=lambda p: p.scores is not None),
    Choice("features", "radius", tuple(CANCER_FEATURES), when=lambda p: p.dataset == "cancer"),
    Number(
        "threshold",
        lambda p: scale_of(p).start,
        -2 * LARGEST_COORDINATE,
        2 * LARGEST_COORDINATE,
        stops=lambda p: scale_of(p).stops,
    ),
    Number("separation", 2.0, 0, 4, 0.1, when=_bells),
    Number("share", 0.3, 0, 1, 0.01, when=_bells),
    Number("n", 1000, 2, MOST_GENERATED, stops=log_stops(2, MOST_GENERATED, 5), when=_bells, place="sidebar"),
    Toggle("rounded", when=_bells),
    Seed(when=lambda p: p.dataset != "own", place="sidebar"),
]


@dataclass(frozen=True, kw_only=True)
class Source:
    """The settings that decide the scores, and no others."""

    bells: TwoBells | None = None
    n: int = 0
    rounded: bool = False
    features: str = ""
    seed: int = 0
    table: Table | None = None
    columns: tuple[str, ...] = ()
    swapped: bool = False


def source_of(p: Settings) -> Source:
    if _bells(p):
        return Source(
            bells=TwoBells(separation=p.separation, share=p.share), n=p.n, rounded=p.rounded, seed=p.seed
        )
    if p.dataset == "cancer":
        return Source(features=p.features, seed=p.seed)
    if p.scores is None:
        raise Refusal("no_scores")
    if not (p.label_column and p.score_column) or p.label_column == p.score_column:
        p.scores.default_label_score()  # refuses a table that lacks either column
        raise Refusal("same_column")
    names = tuple(p.scores.columns[int(i) - 1].name for i in (p.label_column, p.score_column))
    return Source(table=p.scores, columns=names, swapped=p.swapped)


@dataclass(frozen=True, kw_only=True, eq=False)
class Scored:
    labels: Bools
    scores: Floats
    ranking: Ranking
    picked: Labelled | None


@memo
def scored_of(source: Source) -> Scored:
    picked = None
    if source.bells:
        labels, scores = source.bells.draw(source.n, source.seed)
        scores = scores.round() + 0.0 if source.rounded else scores
    elif source.table is None:
        labels, scores = cancer_scores(source.features, source.seed)
    else:
        picked = source.table.labelled(*source.columns)
        if source.swapped:
            picked = source.table.labelled(*source.columns, positive=picked.negative)
        labels, (scores,) = picked.labels, picked.arrays
        if (huge := np.abs(scores) > LARGEST_COORDINATE).any():
            raise Refusal("score_too_large", row=int(picked.rows[huge.argmax()]), limit=LARGEST_COORDINATE)
    return Scored(labels=labels, scores=scores, ranking=rank(labels, scores), picked=picked)


def class_names(source: Source, t: Texts) -> tuple[str, str]:
    """The positive class, then the negative one."""
    if picked := scored_of(source).picked:
        return picked.positive, picked.negative
    kind = "bells" if source.bells else "cancer"
    return t(f"classes.{kind}.positive"), t(f"classes.{kind}.negative")
