"""The exact minimum of a sum of squares plus a sum of absolute values.

    minimise  ‖t − Bθ‖² + Σᵢ |yᵢ − aᵢ·θ|

The lasso, least absolute deviations, and absolute loss with an L1 or L2 penalty all have this form.
Each absolute value is a crease in a convex surface. The method holds some creases at zero (the active
set), slides downhill along them, takes on the crease that stops it, and lets go of one whose multiplier
lies outside [−1, 1]. When none does, zero is a subgradient, which proves the minimum. Without the squares
this is the simplex method; unlike coordinate descent it does not slow down on nearly equal columns.
"""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Ints
from ..errors import Refusal

_ROUNDING = 1e-14
_MULTIPLIER_SLACK = 1e-10
_LONG_STEP = 100
_MAX_STEPS = 20_000


@dataclass(frozen=True)
class Position:
    """A point, and the rows whose absolute value is held at zero there."""

    theta: Floats
    active: tuple[int, ...] = ()


def descend(a: Floats, y: Floats, b: Floats, t: Floats, start: Position) -> Position:
    """Walk from `start` to the minimum. The rows of `a` and `b` together must have full column rank."""
    theta, active = start.theta.copy(), list(start.active)
    # Both are updated step by step: recomputed from large weights, they would be mostly rounding.
    residual, gap = y - a @ theta, t - b @ theta
    # Kept apart from the residuals because a row that was just let go has a side but is still at zero.
    side = np.where(residual < 0, -1.0, 1.0)
    row_size = np.sqrt(np.einsum("ij,ij->i", a, a))
    visited, stride = set(), np.inf
    for _ in range(_MAX_STEPS):
        residual[active] = side[active] = 0
        q, r = np.linalg.qr(a[active].T, mode="complete")
        across, along = q[:, : len(active)], q[:, len(active) :]
        pull = side @ a
        if along.size:
            downhill = pull + 2 * gap @ b
            direction, fall = _direction(downhill, along, b)
            change = a @ direction
            change[np.abs(change) <= _ROUNDING * np.linalg.norm(direction) * row_size] = 0
            bend = b @ direction
            step, crossed, stop = _line_search(residual, side, change, fall, float(2 * bend @ bend))
            theta += step * direction
            residual -= step * change
            gap -= step * bend
            side[crossed] *= -1
            if stop is not None:
                active.append(stop)
            if stop is not None or crossed.size:
                stride = np.inf
                continue
            # A long step lands inexactly. Step again for as long as that helps.
            before, stride = stride, step * np.abs(direction).max()
            if _LONG_STEP < stride < before / 2:
                continue
        stride = np.inf
        multiplier = np.linalg.solve(r[: len(active)], -(pull + 2 * gap @ b) @ across)
        excess = np.abs(multiplier) - 1
        # In exact arithmetic no face comes round twice. If one does, only rounding is left to gain.
        face = (frozenset(active), hash(side.tobytes()))
        if excess.max(initial=0) <= _MULTIPLIER_SLACK or face in visited:
            return Position(theta, tuple(active))
        visited.add(face)
        worst = int(np.argmax(excess))
        side[active.pop(worst)] = np.sign(multiplier[worst])
    raise Refusal("no_convergence", steps=_MAX_STEPS)


def _direction(downhill: Floats, along: Floats, b: Floats) -> tuple[Floats, float]:
    """A way down the active creases and its rate of fall: Newton's, or the steepest where it is flat."""
    slope = downhill @ along
    if not b.any():
        return along @ slope, float(slope @ slope)
    _, singular, axes = np.linalg.svd(b @ along)
    curvature = np.full(len(slope), _ROUNDING**2)
    curvature[: len(singular)] += (singular / np.linalg.norm(b)) ** 2
    slope = axes @ slope
    return along @ (slope / curvature @ axes), float(slope / curvature @ slope)


def _line_search(
    residual: Floats, side: Floats, change: Floats, fall: float, curvature: float
) -> tuple[float, Ints, int | None]:
    """The lowest point of a ray: its distance, the creases crossed, and the crease that it lies on, if any.

    The surface starts falling at the rate `fall`; each crease crossed takes 2|change| from that rate.
    """
    ahead = np.flatnonzero(side * change > 0)
    if fall <= 0:
        return 0.0, ahead[:0], None
    distance = np.maximum(residual[ahead] / change[ahead], 0)
    # The stop is nearly always among the nearest few, so a large table is not sorted whole.
    for nearest in (512, 16_384, len(ahead)):
        order = (
            np.argpartition(distance, nearest)[:nearest] if nearest < len(ahead) else np.arange(len(ahead))
        )
        order = order[np.argsort(distance[order])]
        rows, at = ahead[order], distance[order]
        fall_after = fall - 2 * np.cumsum(np.abs(change[rows]))
        passed = int(np.count_nonzero(fall_after > curvature * at))
        if passed < len(rows) or len(rows) == len(ahead):
            break
    fall = fall_after[passed - 1] if passed else fall
    if passed < len(rows) and fall >= curvature * at[passed]:
        return at[passed], rows[:passed], int(rows[passed])
    return (fall / curvature if curvature else 0.0), rows[:passed], None
