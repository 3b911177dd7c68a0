"""Penalties on complexity, and the norms behind them."""

from .structural_risk import (
    Intercept,
    Loss,
    Penalty,
    Ranking,
    Reign,
    Solution,
    complexity,
    empirical_risk,
    minimise,
    path,
)

__all__ = [
    "Intercept",
    "Loss",
    "Penalty",
    "Ranking",
    "Reign",
    "Solution",
    "complexity",
    "empirical_risk",
    "minimise",
    "path",
]
