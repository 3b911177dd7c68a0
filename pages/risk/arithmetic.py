"""A ranked fit's structural risk, with its arithmetic written out."""

import re

import numpy as np

from occamlab.core.arrays import Floats
from occamlab.core.regularization import Ranking
from occamlab.pages.risk import common
from occamlab.pages.risk.settings import Pricing
from occamlab.pages.shared.polynomial_text import polynomial_terms
from occamlab.ui.lab.numbers import latex
from occamlab.ui.lab.scene import Formula
from occamlab.ui.lab.text import Texts

_MOST_WRITTEN_OUT = 7
_PADDING = re.compile(r"(\.\d+?)0+(?!\d)")


def formulas(
    ranking: Ranking, coefficients: list[Floats], p: Pricing, t: Texts, srm: int, other: int
) -> list[Formula]:
    """The pick's arithmetic beside a rival's. The worked example also gets its polynomials and every term."""
    worked = p.dataset == "textbook"
    digits, shown = 5 if worked else 3, []
    for degree in dict.fromkeys([srm, other]):
        theta, risk = coefficients[degree], ranking.risks[degree]
        size = ranking.complexities[degree]
        label = t("srm_pick" if degree == srm else "degree", degree=degree)
        cost = [latex(int(size) if p.penalty == "l0" else size, digits)]
        charged = np.abs(theta[1:] if p.intercept == "free" else theta)
        if worked and p.penalty != "l0" and 0 < len(charged) <= _MOST_WRITTEN_OUT:
            cost = [("{}+" if i else "(") + _term(value, p.penalty) for i, value in enumerate(charged)]
            cost[-1] += ")"
        if worked:
            terms = polynomial_terms(np.round(theta, 4), digits=digits)
            first, *rest = (_PADDING.sub(r"\1", term) for term in terms)
            shown.append(Formula([rf"f_{{{degree}}} = {first}", *rest], label=label))
        start = (
            r"R_\text{emp} + \lambda J = "
            + rf"{latex(risk, digits - worked)} + {common.exact(p.lam)} \times{{}}"
        )
        total = "{}= " + latex(risk + p.lam * size, digits)
        pieces = [start, *cost, total]
        shown.append(Formula(pieces) if worked else Formula("".join(pieces), label))
    return shown


def _term(value: float, penalty: str) -> str:
    shown = common.exact(float(f"{round(value, 4):.5g}"))
    return shown if penalty == "l1" else f"{{{shown}}}^2"
