"""Randomness that a link can reproduce."""

import numpy as np


def stream(seed: int, name: str) -> np.random.Generator:
    """The generator of one random quantity, so that redrawing it moves no other.

    >>> bool(stream(0, "x").random() == stream(0, "x").random() != stream(0, "noise").random())
    True
    """
    return np.random.default_rng([seed, *name.encode()])
