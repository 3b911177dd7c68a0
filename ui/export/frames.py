"""Scenes computed ahead for a page that has no Python behind it."""

import base64
import gzip
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import orjson

from ui.compute import final_scene
from ui.controls import Choice, Control, Number, Text, Toggle
from ui.course import Course
from ui.link import State, change_state, write_query
from ui.markup import TEMPLATES, to_json
from ui.stage import inputs
from ui.stage.parts import Parts, parts_of

# The page supplies its own.
_LEFT_OUT = ("teaching", "share", "choices", "tools")


def packed(data: bytes) -> str:
    """As `unpack` in library.js reads it."""
    return base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()


def offline_macros() -> Any:
    return TEMPLATES.get_template("offline_slots.html").module


def offered_number(state: State, name: str | None) -> Number | None:
    return next((c for c in state.offered if c.name == name and isinstance(c, Number)), None)


def stepper_of(state: State) -> Number | None:
    return None if state.view.stepper == state.view.lead else offered_number(state, state.view.stepper)


def family_key(state: State) -> str:
    """Equal for states that differ only in the lead's value or the language."""
    return f"{state.lab.id}?{write_query(state.without(state.view.lead, 'lang'))}"


def lead_value(state: State) -> float:
    return getattr(state.settings, state.view.lead) if state.view.lead else 0


def _fixed_value(control: Control, state: State) -> str:
    """Empty for what is not worth a mention, or shows in the panels anyway."""
    value = getattr(state.settings, control.name)
    if control.place == "marks" or value is None:
        return ""
    if isinstance(control, Choice) or (isinstance(control, Number) and control.named):
        return inputs.option_label(control, value, state)
    if isinstance(control, Number):
        return inputs.box_text(value)
    if isinstance(control, Toggle):
        return "✓" if value else ""
    return value if isinstance(control, Text) else ""


def offline_parts(course: Course, state: State) -> Parts:
    """The parts of the fully refined scene, with values in place of the controls that need Python."""
    parts = parts_of(course, state)
    if orjson.loads(parts["meta"])["refining"]:
        parts = parts_of(course, state, final_scene(state)[1])
    stepper = stepper_of(state)
    fixed = [
        (inputs.label(control, state), value)
        for control in state.offered
        if control not in (state.view.lead_control, stepper) and (value := _fixed_value(control, state))
    ]
    kept = {name: text for name, text in parts.items() if name not in _LEFT_OUT}
    return kept | {"controls": str(offline_macros().settings(stepper, fixed, state))}


def _columns(frames: Mapping[float, Parts]) -> dict[str, list[str | int | None]]:
    """Each part's texts side by side, where gzip sees how alike they are. A number repeats that frame's text."""
    columns = {}
    for name in dict.fromkeys(name for parts in frames.values() for name in parts):
        first: dict[str | None, int] = {}
        texts = [parts.get(name) for parts in frames.values()]
        columns[name] = [
            text if (seen := first.setdefault(text, index)) == index else seen
            for index, text in enumerate(texts)
        ]
    return columns


@dataclass(eq=False)
class Family:
    """The scenes that differ only in the lead's value."""

    state: State
    """The first that was asked for."""
    linked: dict[float, State] = field(default_factory=dict)
    """Those that links open, which may lie between the slider's positions."""
    values: list[float] = field(default_factory=list)
    scenes: str = ""
    scrubs: bool = False

    @property
    def lead(self) -> Number | None:
        return offered_number(self.state, self.state.view.lead)

    def computed(self, course: Course, check: Callable[[], None], *, scrubs: bool) -> "Family":
        """A copy with its linked scenes, and if it `scrubs` with all the others. `check` may raise to stop it."""
        positions = self.lead.positions(self.state.settings) if scrubs and self.lead else ()
        frames = {}
        for value in sorted({*self.linked, *positions}):
            check()
            state = self.linked.get(value) or change_state(self.state, {str(self.state.view.lead): value})
            frames[value] = offline_parts(course, state)
        scenes = packed(to_json(_columns(frames)).encode())
        return Family(self.state, self.linked, list(frames), scenes, bool(positions))
