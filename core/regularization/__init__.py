"""Penalties on complexity, and the norms behind them."""

from .structural_risk import (
    ComplexityMeasure,
    Intercept,
    Ranking,
    Reign,
    ResidualLoss,
    Solution,
    complexity,
    empirical_risk,
    lasso,
    minimise,
    path,
    ridge,
)

__all__ = [
    "ComplexityMeasure",
    "Intercept",
    "Ranking",
    "Reign",
    "ResidualLoss",
    "Solution",
    "complexity",
    "empirical_risk",
    "lasso",
    "minimise",
    "path",
    "ridge",
]
