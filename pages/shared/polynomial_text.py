"""A polynomial as a formula."""

import math

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.ui.lab.numbers import exact_latex, latex

MOST_TERMS = 7
_MOST_DIGITS = 16


def round_origin(x: Floats) -> float:
    """A round number amid x that lie far from 0, where plain powers would cancel one another. Else 0.

    >>> round_origin(np.arange(2015.0, 2025.0)), round_origin(np.arange(1.0, 8.0))
    (2020.0, 0.0)
    """
    low, high = float(x.min()), float(x.max())
    if not 0 < 2 * (high - low) < max(low, -high):
        return 0.0
    return round((low + high) / 2, -math.floor(math.log10(high - low)))


def digits_needed(theta: Floats, x: Floats, spread: float, fewest: int) -> int:
    """Digits at which the rounded coefficients give the curve at x, to `fewest` digits of y's `spread`."""
    for digits in range(fewest, _MOST_DIGITS):
        rounded = np.array([float(f"{each:.{digits - 1}e}") for each in theta])
        with np.errstate(all="ignore"):
            if np.abs(np.polyval((rounded - theta)[::-1], x)).max() <= spread * 10.0 ** (1 - fewest):
                return digits
    return _MOST_DIGITS


def polynomial_terms(theta: Floats, *, digits: int, origin: float = 0) -> list[str]:
    r"""LaTeX for each term that is not zero. The middle of a long polynomial gives way to dots.

    >>> polynomial_terms(np.array([0.0, -1.5, 2.0]), digits=2)
    ['-1.5\\,x', '{}+2.0\\,x^{2}']
    """
    base = f"(x{'-' if origin > 0 else '+'}{exact_latex(abs(origin), _MOST_DIGITS)})" if origin else "x"
    terms: list[str] = []
    for power in np.flatnonzero(theta):
        sign = "{}" * bool(terms) + ("-" if theta[power] < 0 else "+" * bool(terms))
        variable = "" if power == 0 else rf"\,{base}" if power == 1 else rf"\,{base}^{{{power}}}"
        terms.append(sign + latex(abs(theta[power]), digits) + variable)
    if len(terms) > MOST_TERMS:
        return [*terms[:3], r"{}+\cdots", *terms[-2:]]
    return terms or ["0"]
