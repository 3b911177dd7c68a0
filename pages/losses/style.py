"""How each loss is drawn and written, the same in every view."""

from numpy.typing import ArrayLike

from occamlab.ui.lab import charts
from occamlab.ui.lab.numbers import latex
from occamlab.ui.lab.scene import Role, Trace
from occamlab.ui.lab.text import Texts

# Losses that grow alike look alike: not at all, straight from a corner, smoothly, or ever faster.
STYLES: dict[str, tuple[Role, charts.Dash]] = {
    "thresholded": ("muted", "dot"),
    "zero_one": ("muted", "dot"),
    "absolute": ("rival", "dash"),
    "hinge": ("rival", "dash"),
    "log": ("ink", "dashdot"),
    "squared": ("model", "solid"),
    "exponential": ("model", "solid"),
}
OF_RESIDUAL = ("thresholded", "absolute", "squared")
OF_MARGIN = ("zero_one", "hinge", "log", "exponential")


def role(loss: str) -> Role:
    return STYLES[loss][0]


def curve(loss: str, x: ArrayLike, y: ArrayLike, t: Texts, *, named: bool = True) -> Trace:
    trace = charts.line(x, y, role(loss), dash=STYLES[loss][1], tags=[loss])
    # No chart has both 0-1 losses, so the shorter name will do.
    return trace | {"name": t(f"loss.{'zero_one' if loss == 'thresholded' else loss}")} if named else trace


def operand(value: float) -> str:
    """A setting as it reads after an operator in LaTeX: without trailing zeros, and bracketed if negative."""
    shown = latex(value, 4)
    if "." in shown and "times" not in shown:
        shown = shown.rstrip("0").removesuffix(".")
    return f"({shown})" if value < 0 else shown
