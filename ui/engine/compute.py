"""From a state to its scene and its numbers."""

import time
from collections.abc import Mapping
from typing import Any

import numpy as np

from occamlab.ui.engine.link import State, read_state
from occamlab.ui.engine.teaching.showing import staged
from occamlab.ui.lab.queries import read_query
from occamlab.ui.lab.scene import Readout, Scene
from occamlab.ui.lab.views import Lab

LARGEST_EXACT_COUNT = 2**53
MOST_EFFORT = 200
# WebAssembly has no clock for a thread, and no other thread either.
work_clock = getattr(time, "thread_time", time.perf_counter)


def scene_of(state: State, effort: int = 0) -> Scene:
    p, t = state.settings.but(effort=effort), state.texts
    return staged(state.view.scene(p, t), p, t)


def final_scene(state: State) -> tuple[Scene, int]:
    """The scene at the end of its refinement, and the effort that it took."""
    effort = 0
    while (scene := scene_of(state, effort)).progress < 1 and effort < MOST_EFFORT:
        effort += 1
    return scene, effort


def readout_value(readout: Readout) -> float | str | None:
    """The value as JSON can hold it exactly."""
    value = readout.value.item() if isinstance(readout.value, np.generic) else readout.value
    if isinstance(value, int) and abs(value) > LARGEST_EXACT_COUNT:
        return f"2^{value.bit_length() - 1}" if value.bit_count() == 1 else str(value)
    return value


def readout_values(scene: Scene) -> dict[str, Any]:
    return {name: readout_value(readout) for name, readout in scene.readouts.items()}


def evaluate(lab: Lab, query: str, tables: Mapping[str, Any] | None = None) -> Scene:
    """The final scene of a query such as "degree=9". Raises the `Refusal` of the first unusable value."""
    state = read_state(lab, read_query(query), tables)
    if state.problems:
        raise state.problems[0].cause
    return final_scene(state)[0]
