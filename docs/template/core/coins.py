"""Estimating a coin's chance of heads from tosses."""

import math

import numpy as np

from .arrays import Floats


def running_share(chance: float, tosses: int, generator: np.random.Generator) -> Floats:
    """The share of heads after each toss."""
    heads = generator.random(tosses) < chance
    return np.cumsum(heads) / np.arange(1, tosses + 1)


def standard_error(chance: float, tosses: int) -> float:
    """The standard deviation of the share of heads, √(p(1 − p)/n).

    >>> standard_error(0.5, 100)
    0.05
    """
    return math.sqrt(chance * (1 - chance) / tosses)
