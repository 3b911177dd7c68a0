"""The mark of a control's value on a chart that has the control as its x axis."""

from occamlab.ui.lab import charts
from occamlab.ui.lab.scene import Axis, Drag, Handle, Role, Trace


def along(axis: Axis, share: float) -> float:
    """The coordinate at this share of an axis's length.

    >>> along(Axis("", 0, 8), 0.25), along(Axis("", 1, 100, log=True), 0.5)
    (2.0, 10.0)
    """
    if axis.log:
        return float(axis.low ** (1 - share) * axis.high**share)
    return axis.low + share * (axis.high - axis.low)


def axis_marker(
    target: str | Drag, value: float, x: Axis, y: Axis, *, text: str, role: Role
) -> tuple[Trace, Handle]:
    """A thin line, and a grip at its top where it hides nothing. A value off the axis waits at the edge."""
    at = min(max(value, x.low), x.high)
    grip = Handle(at, along(y, 0.95), x.title, shape="chip", text=text, role=role, drag_x=target)
    return charts.vertical(at, f"{role}/0.6", dash="solid", width=1.5), grip


def lambda_marker(lam: float, x: Axis, y: Axis) -> tuple[Trace, Handle]:
    return axis_marker("lam", lam, x, y, text="λ", role="penalty")
