"""Where the labels and scores come from: two bells, a real classifier, or the visitor's table."""

from dataclasses import dataclass

import numpy as np

from occamlab.core.arrays import Bools, Floats
from occamlab.core.errors import Refusal
from occamlab.core.metrics import Ranking, rank
from occamlab.core.metrics.scores import CANCER_FEATURES, TwoBells, cancer_scores
from occamlab.pages.shared.columns import column_at, column_choice
from occamlab.pages.threshold.scale import BELLS, PROBABILITY, Scale, column_scale
from occamlab.ui.lab.array_controls import LARGEST_COORDINATE
from occamlab.ui.lab.cache import memo
from occamlab.ui.lab.controls import Choice, Integer, Number, Seed, Toggle, log_stops
from occamlab.ui.lab.settings import Settings
from occamlab.ui.lab.text import Texts
from occamlab.ui.tables.table import Labelled, Table
from occamlab.ui.tables.upload import Upload

MOST_GENERATED = 200_000


def scale_of(p: "Scores") -> Scale:
    if p.scores is not None and p.score_column:
        return column_scale(column_at(p.scores, p.score_column))
    return BELLS if p.dataset == "bells" else PROBABILITY


def _has_table(p: "Scores") -> bool:
    return p.scores is not None


def _middle(p: "Scores") -> float:
    return scale_of(p).start


def _stops(p: "Scores") -> tuple[float, ...]:
    return scale_of(p).stops


class Scores(Settings):
    """Labelled scores, and a threshold through them."""

    dataset = Choice(options=("bells", "cancer", "own"), resets=("threshold",))
    scores = Upload(
        when=dataset.is_in("own"),
        selects=(("dataset", "own"),),
        columns=("label_column", "score_column"),
        resets=("label_column", "score_column", "swapped", "threshold"),
    )
    label_column = column_choice(
        "",
        "scores",
        among=lambda table: table.binary,
        default=lambda table: table.default_label_score()[0],
        resets=("swapped",),
    )
    score_column = column_choice(
        "",
        "scores",
        among=lambda table: [column.name for column in table.columns if column.kind == "number"],
        default=lambda table: table.default_label_score()[1],
        resets=("threshold",),
    )
    swapped = Toggle(when=_has_table)
    features = Choice("radius", tuple(CANCER_FEATURES), when=dataset.is_in("cancer"))
    threshold = Number(_middle, -2 * LARGEST_COORDINATE, 2 * LARGEST_COORDINATE, stops=_stops)
    separation = Number(2.0, 0, 4, 0.1, when=dataset.is_in("bells"))
    share = Number(0.3, 0, 1, 0.01, when=dataset.is_in("bells"))
    n = Integer(
        1000,
        2,
        MOST_GENERATED,
        stops=log_stops(2, MOST_GENERATED, 5),
        when=dataset.is_in("bells"),
        place="sheet",
    )
    rounded = Toggle(when=dataset.is_in("bells"))
    seed = Seed(when=dataset.is_in("bells", "cancer"), place="sheet")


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


def source_of(p: Scores) -> Source:
    if p.dataset == "bells":
        return Source(
            bells=TwoBells(separation=p.separation, share=p.share), n=p.n, rounded=p.rounded, seed=p.seed
        )
    if p.dataset == "cancer":
        return Source(features=p.features, seed=p.seed)
    if p.scores is None:
        raise Refusal("no_scores")
    p.scores.default_label_score()  # refuses a table that lacks either column
    if p.label_column == p.score_column:
        raise Refusal("same_column")
    names = tuple(column_at(p.scores, option).name for option in (p.label_column, p.score_column))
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
