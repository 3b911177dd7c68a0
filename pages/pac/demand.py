"""What is asked of a learner: the size of its space, ε and δ, and the bound that they give."""

from occamlab.core.hypotheses import pac
from occamlab.ui.lab.controls import Integer, Number, log_stops
from occamlab.ui.lab.numbers import latex
from occamlab.ui.lab.scene import Formula
from occamlab.ui.lab.settings import Settings
from occamlab.ui.lab.text import Texts

MOST_HYPOTHESES = 10**6
EPSILONS = (0.01, 0.4)
DELTAS = (0.001, 0.5)


class Demand(Settings):
    hypotheses = Integer(65, 2, MOST_HYPOTHESES, stops=tuple(sorted({65, *log_stops(2, MOST_HYPOTHESES)})))
    epsilon = Number(0.1, *EPSILONS, 0.01)
    delta = Number(0.05, *DELTAS, stops=log_stops(*DELTAS))


def bound_formula(p: Demand, t: Texts) -> Formula:
    numbers = rf"\frac{{\ln\,{latex(p.hypotheses)} + \ln(1/{p.delta:g})}}{{{p.epsilon:g}}}"
    bound = pac.realisable(p.hypotheses, p.epsilon, p.delta)
    pieces = [
        r"\left\lceil \frac{\ln{|H|} + \ln(1/\delta)}{\varepsilon} \right\rceil",
        rf"= \left\lceil {numbers} \right\rceil",
        f"= {bound}",
    ]
    return Formula(pieces, t("readout.bound"))
