"""Least-squares polynomials of every degree at once."""

from .fitting import LARGEST_VALUE, Errors, Fit, Sweep, fit, least_squares, sweep

__all__ = ["LARGEST_VALUE", "Errors", "Fit", "Sweep", "fit", "least_squares", "sweep"]
