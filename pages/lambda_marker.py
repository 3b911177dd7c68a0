"""The mark of λ on a chart against λ, for the labs that draw a path."""

from ui import charts
from ui.scene import Axis, Handle, Trace


def lambda_marker(lam: float, axis: Axis, top: float) -> tuple[Trace, Handle]:
    """A thin line, and a grip at its `top` where it hides nothing. Both wait at the edge for a λ beyond it."""
    at = min(max(lam, axis.low), axis.high)
    grip = Handle(at, top, "λ", shape="chip", text="λ", role="penalty", drag_x="lam")
    return charts.vertical(at, "penalty", dash="solid", width=1.5), grip
