"""The size of each space, with the numbers in its formula."""

from occamlab.core.hypotheses import Conjunctions
from occamlab.core.hypotheses.concepts import InputSpace
from occamlab.core.hypotheses.truth_tables import two_to_the
from occamlab.ui.lab.numbers import latex
from occamlab.ui.lab.scene import Formula
from occamlab.ui.lab.text import Texts

from .display import count_latex


def conjunction_formula(inputs: InputSpace, t: Texts) -> Formula:
    factors = "".join(f"({n}+1)" for n in inputs.shape)
    size = latex(Conjunctions(inputs.domains).size)
    return Formula([r"\prod_i (N_i+1)+1", f"= {factors}+1", f"= {size}"], t("readout.conjunctions"))


def function_formula(inputs: InputSpace, t: Texts) -> Formula:
    exponent = r" \times ".join(map(str, inputs.shape))
    size = count_latex(two_to_the(inputs.size))
    return Formula([r"2^{\prod_i N_i}", f"= 2^{{{exponent}}}", f"= {size}"], t("readout.functions"))


def disjunction_formula(k: int, size: int, t: Texts) -> Formula:
    return Formula(
        rf"\#\{{c_1 \vee \cdots \vee c_j \mid j \le {k}\}} = {latex(size)}", t("readout.disjunctions")
    )
