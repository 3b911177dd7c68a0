"""A state's page as named parts: HTML for each slot, and JSON for each trace.

The browser redraws only the parts whose text has changed, so a patch is simply those parts.
"""

import logging
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any, TypeAlias

from occamlab.core.errors import Refusal
from occamlab.ui.engine.compute import readout_value, scene_of
from occamlab.ui.engine.export.address import classroom_address
from occamlab.ui.engine.frame import frame
from occamlab.ui.engine.link import DISPLAY_NAMES, State, read_state
from occamlab.ui.engine.navigation import remembered
from occamlab.ui.engine.stage import inputs
from occamlab.ui.engine.stage.figures import plotly_layout, plotly_trace
from occamlab.ui.engine.stage.lesson import lesson_sections
from occamlab.ui.engine.teaching import tours
from occamlab.ui.engine.teaching.built_in import guide_steps
from occamlab.ui.engine.teaching.guiding import teaching_parts
from occamlab.ui.lab.cache import memo
from occamlab.ui.lab.controls import Choice, Number, Pin, Seed, Text, Toggle
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.markup import TEMPLATES, render, to_json
from occamlab.ui.lab.numbers import number
from occamlab.ui.lab.queries import read_query, write_link, write_query
from occamlab.ui.lab.scene import Figure, Panel, Scene, Stack
from occamlab.ui.lab.text import LANGUAGES, texts
from occamlab.ui.lab.views import Lab
from occamlab.ui.tables.upload import Upload

Parts: TypeAlias = Mapping[str, str]
Patch: TypeAlias = dict[str, str | None]

_DRAWN = (Choice, Toggle, Number, Text)

TEMPLATES.globals |= {
    "classroom_address": classroom_address,
    "inputs": inputs,
    "kind": lambda thing: type(thing).__name__.replace("Integer", "Number"),
    "number": number,
    "readout_value": readout_value,
    "texts": texts,
    "LANGUAGES": LANGUAGES,
    "tours": tours,
    "guide_steps": guide_steps,
}
TEMPLATES.filters |= {"colour": inputs.css_colour, "drag": inputs.drag_json}


def difference(base: Parts, parts: Parts) -> Patch:
    """What turns `base` into `parts`. None removes a part."""
    changed: Patch = {name: text for name, text in parts.items() if base.get(name) != text}
    return changed | dict.fromkeys(base.keys() - parts.keys())


def parts_of(course: Course, state: State, effort: int = 0) -> Parts:
    return _parts(course, state.lab, tuple(state.query.items()), tuple(state.tables.items()), effort)


def problems_part(state: State) -> Parts:
    """Apart from the rest, because it tells how this visitor came to the state."""
    messages = [problem.text(state.texts) for problem in state.problems[:5]]
    return {"problems": str(render("problems", messages=messages)) if messages else ""}


@memo
def _parts(course: Course, lab: Lab, query: Sequence[Any], tables: Sequence[Any], effort: int) -> Parts:
    state = read_state(lab, dict(query), dict(tables))
    scene, refusal = _scene(state, effort)
    p, slots = state.settings, _macros()
    parts = {
        "meta": to_json(_meta(state, scene, effort)),
        **_fixed_parts(course, lab, state.view.id, p.lang),
        "tools": slots.tools(state, _reset(state)),
        "presets": slots.presets(state, _presets(lab, state.view.id), _own_settings(state)),
        "panels": slots.panels(scene.panels, refusal),
        "readouts": slots.readouts(scene.readouts, state.texts),
        "formulas": slots.formulas(scene.formulas),
        "verdict": slots.verdict(scene, state.texts),
        **_control_parts(state, scene),
        **teaching_parts(course, state, scene),
    }
    for key, panel in _placed(scene.panels):
        parts |= _panel_parts(key, panel, state)
    return {name: str(text).strip() for name, text in parts.items()}


def _macros() -> Any:
    return TEMPLATES.get_template("slots.html").module


def _scene(state: State, effort: int) -> tuple[Scene, str]:
    """The scene, or an empty one and the reason. The controls stay, so the user can always move on."""
    try:
        return scene_of(state, effort), ""
    except Refusal as refusal:
        return Scene(panels=()), state.texts.refusal(refusal)
    except ModuleNotFoundError:
        raise  # in a browser, the host fetches the package and asks again
    except Exception:
        logging.getLogger(__name__).exception("The scene of %s failed", state.link)
        return Scene(panels=()), state.texts("stage.failed")


def _meta(state: State, scene: Scene, effort: int) -> dict[str, Any]:
    p, view = state.settings, state.view
    lead = view.lead_control
    return {
        "link": state.link,
        "setup": state.setup,
        "page": state.lab.id,
        "view": view.id,
        "lead": lead.name if lead in state.offered and lead else None,
        "offered": [control.name for control in state.offered],
        "stepper": view.stepper or view.lead,
        "family": write_link(state.lab.id, state.without(view.lead)),
        "effort": effort,
        **remembered(state),
        "refining": bool(scene.progress < 1),
        **{name: getattr(p, name) for name in ("lang", "present", "bare", "theme")},
    }


@cache
def _fixed_parts(course: Course, lab: Lab, view_id: str, lang: str) -> Parts:
    """Those that no control changes."""
    t = texts(lang, lab.id)
    return {
        "frame": to_json(frame(course, lab.id, lang)),
        "page": render("page", course=course, lab=lab, view_id=view_id, t=t),
        "lesson": render("lesson", sections=lesson_sections(lab.id, lang)),
        "teaching": render("teaching", lab=lab, t=t),
        "share": render("share", t=t),
        "onward": render("onward", course=course, lab=lab, t=t),
    }


def _own_settings(state: State) -> dict[str, str]:
    return state.without(*DISPLAY_NAMES)


@lru_cache(maxsize=256)
def _presets(lab: Lab, view_id: str) -> list[tuple[str, str, dict[str, str]]]:
    """The id, link and settings of each preset of a view."""
    return [
        (preset, f"{lab.id}?{query}", _own_settings(read_state(lab, read_query(query))))
        for preset, query in lab.presets.items()
        if read_query(query).get("view", lab.views[0].id) == view_id
    ]


def _reset(state: State) -> dict[str, None]:
    """Every control back to its default, but for those that hold the user's data or that the link hides."""
    p = state.settings
    return {
        control.name: None
        for control in state.view.controls
        if not (control.follows and control.follows(p)) and control.name not in p.hide.split(",")
    }


def _control_parts(state: State, scene: Scene) -> Parts:
    p, slots = state.settings, _macros()
    offered = [c for c in state.offered if c.place != "marks" and not isinstance(c, Upload)]
    lead = [c for c in offered if c is state.view.lead_control]
    staged = [c for c in offered if c.place == "stage" and c not in lead]
    buttons = [c for c in staged if isinstance(c, Seed | Pin)]
    others = [c for c in staged if c not in buttons]
    # With no sidebar, its choices fold into a menu on the stage.
    folded = (
        [c for c in offered if c.place == "sheet" and isinstance(c, _DRAWN)] if p.present or p.bare else []
    )
    pinned = write_query(state.without("pin", *DISPLAY_NAMES) | {"view": state.view.id})
    return {
        "lead": slots.controls(lead, state, lead=True),
        "controls": slots.controls(others, state),
        "buttons": slots.buttons(buttons, scene.buttons, state, pinned),
        "choices": slots.choices(folded, state),
    }


def _placed(panels: Sequence[Panel]) -> Iterator[tuple[str, Panel]]:
    for column, panel in enumerate(panels):
        for row, part in enumerate(panel.panels if isinstance(panel, Stack) else [panel]):
            yield f"{column}-{row}", part


def _panel_parts(key: str, panel: Panel, state: State) -> dict[str, str]:
    slots = _macros()
    if not isinstance(panel, Figure):
        return {f"panel.{key}": slots.panel(panel, state)}
    traces = {f"trace.{key}.{i}": to_json(plotly_trace(trace, panel)) for i, trace in enumerate(panel.traces)}
    marks = [[trace.get("name"), list(trace.get("tags", ()))] for trace in panel.traces]
    return {
        f"panel.{key}": slots.figure(panel, key),
        f"legend.{key}": slots.legend(
            [trace for trace in panel.traces if trace.get("name") and trace["x"].size]
        ),
        f"handles.{key}": slots.handles(panel.handles),
        f"layout.{key}": to_json(plotly_layout(panel)),
        f"marks.{key}": to_json(marks),
        **traces,
    }
