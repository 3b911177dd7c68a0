"""What is asked of a learner: the size of its space, ε and δ, and the bound that they give."""

from occamlab.core.hypotheses import pac
from occamlab.ui.lab.controls import log_stops
from occamlab.ui.lab.numbers import latex
from occamlab.ui.lab.scene import Formula
from occamlab.ui.lab.text import Texts
from occamlab.ui.lab.untyped import Number, Settings

MOST_HYPOTHESES = 10**6
EPSILONS = (0.01, 0.4)
DELTAS = (0.001, 0.5)

DEMAND = [
    Number("hypotheses", 65, 2, MOST_HYPOTHESES, stops=tuple(sorted({65, *log_stops(2, MOST_HYPOTHESES)}))),
    Number("epsilon", 0.1, *EPSILONS, 0.01),
    Number("delta", 0.05, *DELTAS, stops=log_stops(*DELTAS)),
]


def bound_formula(p: Settings, t: Texts) -> Formula:
    numbers = rf"\frac{{\ln\,{latex(p.hypotheses)} + \ln(1/{p.delta:g})}}{{{p.epsilon:g}}}"
    bound = pac.realisable(p.hypotheses, p.epsilon, p.delta)
    pieces = [
        r"\left\lceil \frac{\ln{|H|} + \ln(1/\delta)}{\varepsilon} \right\rceil",
        rf"= \left\lceil {numbers} \right\rceil",
        f"= {bound}",
    ]
    return Formula(pieces, t("readout.bound"))
