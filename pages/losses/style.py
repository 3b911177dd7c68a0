"""How each loss is drawn and written, the same in every view."""

from numpy.typing import ArrayLike

from ui import charts
from ui.numbers import latex
from ui.scene import Role, Trace
from ui.text import Texts

# A colour and a dash stand for how fast the loss grows: not at all, in a straight line, or ever faster.
STYLES: dict[str, tuple[Role, charts.Dash]] = {
    "thresholded": ("ink", "dot"),
    "zero_one": ("ink", "dot"),
    "absolute": ("rival", "dash"),
    "hinge": ("rival", "dash"),
    "log": ("third", "dashdot"),
    "squared": ("model", "solid"),
    "exponential": ("model", "solid"),
}
OF_RESIDUAL = ("thresholded", "absolute", "squared")
OF_MARGIN = ("zero_one", "hinge", "log", "exponential")


def role(loss: str) -> Role:
    return STYLES[loss][0]


def curve(loss: str, x: ArrayLike, y: ArrayLike, t: Texts, *, named: bool = True) -> Trace:
    trace = charts.line(x, y, role(loss), dash=STYLES[loss][1], tags=[loss])
    return trace | {"name": t(f"loss.{loss}")} if named else trace


def operand(value: float) -> str:
    """A setting as it reads after an operator in LaTeX: without trailing zeros, and bracketed if negative."""
    shown = latex(value, 4)
    if "." in shown and "times" not in shown:
        shown = shown.rstrip("0").removesuffix(".")
    return f"({shown})" if value < 0 else shown
