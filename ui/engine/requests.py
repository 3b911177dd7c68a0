"""Answers to the stage's requests for scenes.

A request names the scene that the browser holds, by its `base` link and `base_effort`, and then either
- `go` (a link), `changes` (values by target) and `effort`: the reply is that scene's `patch`, or
- `frames` (a position of the lead control): the reply is the patches from there on, and the `next` position.

One marked `latest` is answered with `overtaken` if another such comes before its turn.
"""

import time
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from occamlab.core.errors import Refusal
from occamlab.ui.engine.compute import MOST_EFFORT
from occamlab.ui.engine.link import DISPLAY_NAMES, Problem, State, change_state, read_state
from occamlab.ui.engine.stage.parts import Parts, difference, parts_of, problems_part
from occamlab.ui.engine.visitor import Visitor
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.queries import HOME, split_link

FRAMES_SECONDS = 0.03
SLOWEST_FRAME_SECONDS = 0.25
MOST_CHANGES = 500

_FIELDS = {
    "base": str,
    "base_effort": int,
    "go": str,
    "changes": dict,
    "effort": int,
    "frames": int,
    "service": str,
    "arguments": dict,
}


def well_formed(request: Any) -> bool:
    return (
        isinstance(request, dict)
        and "base" in request
        and all(isinstance(request[name], kind) for name, kind in _FIELDS.items() if name in request)
        and all(0 <= request.get(name, 0) <= MOST_EFFORT for name in ("effort", "base_effort"))
        and request.get("frames", 0) >= 0
        and len(request.get("changes", ())) <= MOST_CHANGES
    )


def open_link(course: Course, link: str, visitor: Visitor, within: State | None = None) -> State:
    """A link's state. Opened from `within` a page, it keeps the display, and a bare name the user's data."""
    page, query = split_link(link)
    try:
        lab = course.page(page)
    except Refusal as cause:
        return replace(within or open_link(course, HOME, visitor), problems=(Problem("link", link, cause),))
    if within:
        if "?" not in link:
            followers = {control.name for control in lab.views[0].controls if control.follows}
            carried = {name: text for name, text in visitor.followed.items() if name in followers}
            query = dict(read_state(lab, carried, visitor.tables).without("lang"))
        kept = [name for name in DISPLAY_NAMES if name != "cover" and (name != "hide" or lab is within.lab)]
        query = {name: within.query[name] for name in kept if name in within.query} | query
    return read_state(lab, query, visitor.tables)


def whole_scene(course: Course, state: State, visitor: Visitor, effort: int = 0) -> Parts:
    with visitor.computing(state) as safe:
        return {**parts_of(course, safe, effort), **problems_part(state)}


def answer(course: Course, request: Mapping[str, Any], visitor: Visitor) -> dict[str, Any]:
    """The reply to a `well_formed` request. Without a `base_effort`, the browser holds nothing to patch."""
    state = open_link(course, request["base"], visitor)
    base: Parts = {}
    if "base_effort" in request:
        with visitor.computing(state) as safe:
            base = parts_of(course, safe, request["base_effort"])
    if "frames" in request:
        return _frames(course, state, base, request["frames"], request.get("base_effort", 0), visitor)
    if "go" in request:
        state = open_link(course, request["go"], visitor, within=state)
    state = change_state(state, request.get("changes", {}))
    return {"patch": difference(base, whole_scene(course, state, visitor, _effort(request, state)))}


def _effort(request: Mapping[str, Any], state: State) -> int:
    keepers = {control.name for control in state.view.controls if control.keeps_effort}
    same_runs = "go" not in request and request.get("changes", {}).keys() <= keepers
    return int(request.get("effort", request.get("base_effort", 0) if same_runs else 0))


def _frames(
    course: Course, state: State, base: Parts, start: int, effort: int, visitor: Visitor
) -> dict[str, Any]:
    """As many frames as fit in a short time, so that nobody's drag waits behind them."""
    lead = state.view.lead_control
    with visitor.computing(state):
        stops = lead.positions(state.settings)[start:] if lead else ()
    frames, began = [], time.thread_time()
    for stop in stops:
        frame = change_state(state, {str(state.view.lead): stop})
        frames.append([stop, difference(base, whole_scene(course, frame, visitor, effort))])
        if time.thread_time() - began > FRAMES_SECONDS:
            break
    too_slow = time.thread_time() - began > SLOWEST_FRAME_SECONDS * len(frames)
    return {"frames": frames, "next": None if too_slow or len(frames) == len(stops) else start + len(frames)}
