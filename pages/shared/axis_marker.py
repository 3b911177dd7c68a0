"""The mark of a control's value on a chart that has the control as its x axis."""

from occamlab.ui.lab import charts
from occamlab.ui.lab.scene import Axis, Drag, Handle, Role, Trace


def axis_marker(
    target: str | Drag, value: float, x: Axis, y: Axis, *, text: str, role: Role
) -> tuple[Trace, Handle]:
    """A thin line, and a grip at its top where it hides nothing. A value off the axis waits at the edge."""
    at = min(max(value, x.low), x.high)
    grip = Handle(at, charts.along(y, 0.95), x.title, shape="chip", text=text, role=role, drag_x=target)
    return charts.vertical(at, f"{role}/0.6", dash="solid", width=1.5), grip


def lambda_marker(lam: float, x: Axis, y: Axis) -> tuple[Trace, Handle]:
    return axis_marker("lam", lam, x, y, text="λ", role="penalty")
