"""A polynomial as a formula."""

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.ui.lab.numbers import latex

_MOST_TERMS = 7


def polynomial_terms(theta: Floats, *, digits: int) -> list[str]:
    r"""LaTeX for each term that is not zero. The middle of a long polynomial gives way to dots.

    >>> polynomial_terms(np.array([0.0, -1.5, 2.0]), digits=2)
    ['-1.5\\,x', '{}+2.0\\,x^{2}']
    """
    terms: list[str] = []
    for power in np.flatnonzero(theta):
        sign = "{}" * bool(terms) + ("-" if theta[power] < 0 else "+" * bool(terms))
        variable = "" if power == 0 else r"\,x" if power == 1 else rf"\,x^{{{power}}}"
        terms.append(sign + latex(abs(theta[power]), digits) + variable)
    if len(terms) > _MOST_TERMS:
        return [*terms[:3], r"{}+\cdots", *terms[-2:]]
    return terms or ["0"]
