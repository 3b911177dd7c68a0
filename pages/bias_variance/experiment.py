"""The simulation behind every view of /bias-variance: many fresh samples, and a fit to each."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.core.generalisation import bias_variance
from occamlab.core.generalisation.bias_variance import Decomposition, Fits
from occamlab.core.generalisation.curves import NODES, WEIGHTS, Population
from occamlab.pages.bias_variance.settings import Repeating
from occamlab.pages.shared.curve_data import UNIT_Y, Range, Source, sample_of, source_of
from occamlab.ui.lab.cache import memo
from occamlab.ui.lab.numbers import number

# Pairs of samples at each effort: a first look, then the full run.
PAIRS = (40, 500)


@dataclass(frozen=True, kw_only=True)
class World:
    """The population that is sampled, and how its charts are scaled."""

    population: Population
    span: Range = (-1.0, 1.0)  # what the population's [-1, 1] stands for
    y_range: Range = UNIT_Y
    names: tuple[str, str] = ("x", "y")

    def shown(self, x: Floats | float) -> Floats:
        """Where a point of [-1, 1] lies on the chart."""
        low, high = self.span
        return low + (np.asarray(x) + 1) / 2 * (high - low)

    def written(self, x: float) -> str:
        """A place on the chart, with enough digits to tell it from the next even if x is a timestamp."""
        low, high = self.span
        return number(x, 3 + int(np.log10(max(abs(x) / (high - low), 1))))

    def cleaned(self, error: float) -> float:
        """A squared error, or 0 where it is only rounding."""
        return float(error) if error > 1e-24 * max(np.square(self.y_range)) else 0.0

    @cached_property
    def error_ceiling(self) -> float:
        """Room for a constant's error. It doubles when the noise needs it, and otherwise holds still."""
        truth, noise = self.population.truth(NODES), self.population.noise_variance
        signal = float((truth - truth @ WEIGHTS) ** 2 @ WEIGHTS)
        ceiling = 1.2 * signal + 0.012 * (self.y_range[1] - self.y_range[0]) ** 2
        return float(ceiling * 2 ** np.ceil(np.log2(max(1.1 * (signal + noise) / ceiling, 1))))


@dataclass(frozen=True, kw_only=True)
class Design:
    """Everything that decides the samples."""

    world: World
    n: int
    even: bool
    seed: int
    pairs: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Experiment:
    """Several models, each fitted to the same samples."""

    design: Design
    first_sample: tuple[Floats, Floats]
    fits: Fits
    parts: Decomposition
    test_error: Floats


def design_of(p: Repeating) -> Design:
    source = source_of(p)
    world = World(population=source.population) if source.population else _stand_in(source)
    pairs = PAIRS[min(p.effort, len(PAIRS) - 1)]
    return Design(world=world, n=p.n, even=p.spacing == "even", seed=p.seed, pairs=pairs)


@memo
def by_degree(design: Design, lam: float) -> Experiment:
    samples = _samples(design)
    return _measured(design, samples, bias_variance.by_degree(samples, lam))


@memo
def by_penalty(design: Design, degree: int, lams: tuple[float, ...]) -> Experiment:
    samples = _samples(design)
    return _measured(design, samples, bias_variance.by_penalty(samples, degree, np.array(lams)))


@memo
def _stand_in(source: Source) -> World:
    sample = sample_of(source)
    population = bias_variance.stand_in(sample.x, sample.y)
    world = World(population=population, span=population.span, y_range=sample.y_range, names=sample.names)
    return replace(world, y_range=(0.0, 10.0)) if source.dataset == "textbook" else world


def _samples(design: Design) -> bias_variance.Samples:
    return bias_variance.draw(
        design.world.population, n=design.n, pairs=design.pairs, even=design.even, seed=design.seed
    )


def _measured(design: Design, samples: bias_variance.Samples, fits: Fits) -> Experiment:
    population = design.world.population
    return Experiment(
        design=design,
        first_sample=samples.nth(0),
        fits=fits,
        parts=fits.decompose(population),
        test_error=fits.test_error(population, design.seed),
    )
