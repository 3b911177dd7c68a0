"""Ranking: fit each degree by least squares, then charge it for its coefficients."""

from dataclasses import dataclass

from occamlab.core import polynomial
from occamlab.core.arrays import Floats
from occamlab.core.polynomial import candidates
from occamlab.core.regularization import Ranking, Reign
from occamlab.pages.risk import common
from occamlab.pages.risk.settings import Objective, Pricing, Units
from occamlab.pages.shared.curve_chart import curve_x
from occamlab.pages.shared.curve_data import MAX_DEGREE, Sample, Source, sample_of, source_of
from occamlab.ui.lab.cache import memo


@dataclass(frozen=True, kw_only=True, eq=False)
class Ranked:
    """All that does not depend on λ. Arrays have an entry for each ranked degree."""

    sample: Sample
    ranking: Ranking
    reigns: list[Reign]
    unique_degree: int
    coefficients: list[Floats]
    curve_x: Floats
    curves: Floats
    expected: Floats | None
    left_out_mse: polynomial.Errors | None  # stands in for the expected squared loss where that is unknown


@memo
def ranked(source: Source, objective: Objective, units: Units) -> Ranked:
    sample = sample_of(source)
    low, high = sample.x.min(), sample.x.max()
    origin = (low + high) / 2 if units == "unit" else 0.0

    def measured(x: Floats) -> Floats:
        return (x - origin) / (high - origin or 1) if units == "unit" else x * 10 if units == "tenfold" else x

    sweep = polynomial.sweep(measured(sample.x), sample.y, MAX_DEGREE)
    ranking = candidates.rank(sweep, **objective._asdict())
    count, across, truth = len(ranking.risks), curve_x(sample), sample.population
    return Ranked(
        sample=sample,
        ranking=ranking,
        reigns=list(ranking.reigns()),
        unique_degree=sweep.unique_degree,
        coefficients=[theta[: d + 1] for d, theta in enumerate(candidates.coefficients(sweep)[:count])],
        curve_x=across,
        curves=sweep.predict(measured(across)),
        expected=common.expected_risks(sample, lambda x: sweep.predict(measured(x))[:count], objective.loss),
        left_out_mse=sweep.loo_mse[:count] if not truth and objective.loss == "squared" else None,
    )


@dataclass(frozen=True, eq=False)
class Contest:
    """The ranking at one λ: its winner, and the one degree that is shown beside it."""

    found: Ranked
    reign: Reign
    rival: int

    @property
    def winner(self) -> int:
        return self.reign.index

    @property
    def closest(self) -> int:
        """ERM's pick."""
        return self.found.reigns[0].index


def contest(p: Pricing) -> Contest:
    """The rival is the chosen degree. Where that wins or is not ranked, it is the closest fit."""
    found = ranked(source_of(p), p.objective, p.units)
    reign = next(reign for reign in found.reigns if reign.covers(p.lam))
    is_rival = p.degree != reign.index and p.degree < len(found.coefficients)
    return Contest(found, reign, p.degree if is_rival else found.reigns[0].index)
