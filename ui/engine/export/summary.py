"""A view's settings and numbers as JSON."""

from typing import Any

from occamlab.ui.engine.compute import final_scene, readout_values
from occamlab.ui.engine.link import State
from occamlab.ui.lab.controls import Pin
from occamlab.ui.tables.upload import Upload


def summary(state: State) -> dict[str, Any]:
    scene, _ = final_scene(state)
    parameters: dict[str, Any] = {"view": state.view.id, "lang": state.settings.lang}
    for control in state.view.controls:
        if isinstance(control, Pin):
            parameters[control.name] = state.query.get(control.name)
        elif not isinstance(control, Upload):
            parameters[control.name] = getattr(state.settings, control.name)
    return {
        "lab": state.lab.id,
        "link": state.link,
        "parameters": parameters,
        "readouts": readout_values(scene),
        "in_use": scene.in_use,
        "verdict": scene.verdict,
        "notices": [*(problem.text(state.texts) for problem in state.problems), *scene.notices],
    }
