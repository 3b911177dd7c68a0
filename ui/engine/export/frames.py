"""Scenes computed ahead for a page that has no Python behind it."""

import base64
import gzip
import html
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import orjson
from markupsafe import escape

from occamlab.core.errors import Refusal
from occamlab.ui.engine.compute import final_scene
from occamlab.ui.engine.link import State, change_state
from occamlab.ui.engine.stage import inputs
from occamlab.ui.engine.stage.parts import Parts, parts_of
from occamlab.ui.engine.templates import macros
from occamlab.ui.lab.controls import Choice, Control, Number, Text, Toggle
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.markup import to_json
from occamlab.ui.lab.queries import write_query

# The page supplies its own.
_LEFT_OUT = ("frame", "teaching", "share", "tools", "language", "labs")


def packed(data: bytes) -> str:
    """As `unpack` in library.js reads it."""
    return base64.b64encode(gzip.compress(data, compresslevel=6, mtime=0)).decode()


def attributes(name: str, markup: Iterable[str]) -> list[str]:
    """The values of an attribute in HTML from our templates, which quote and escape them all alike."""
    return [html.unescape(value) for text in markup for value in re.findall(f' {name}="([^"]*)"', text)]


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
    if escape(state.texts("stage.failed")) in parts["panels"]:
        raise Refusal("export_failed", link=state.link)
    stepper = stepper_of(state)
    fixed = [
        (inputs.label(control, state), value)
        for control in state.offered
        if control not in (state.view.lead_control, stepper) and (value := _fixed_value(control, state))
    ]
    kept = {name: text for name, text in parts.items() if name not in _LEFT_OUT}
    slots = macros("offline_slots")
    return kept | {
        "controls": str(slots.stepper(stepper, state)).strip(),
        "more_controls": str(slots.fixed_values(fixed)).strip(),
    }


def _clicked_choices(state: State, parts: Parts) -> list[Choice]:
    panels = (text for name, text in parts.items() if name.startswith(("panel.", "handles.")))
    written = [list(orjson.loads(changes)) for changes in attributes("data-set", panels)]
    return [c for c in state.view.controls if isinstance(c, Choice) and [c.name] in written]


def _columns(frames: Mapping[float, Parts]) -> dict[str, list[str | int | None]]:
    """Each part's texts side by side, where gzip sees how alike they are. A number repeats that frame's."""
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
    clicked: Sequence[Choice] = ()
    """Those that its cells and handles set."""

    @property
    def lead(self) -> Number | None:
        return offered_number(self.state, self.state.view.lead)

    def computed(self, course: Course, check: Callable[[], None], *, scrubs: bool) -> "Family":
        """A copy with its linked scenes, and if it `scrubs` all the others. `check` may raise to stop it."""
        positions = self.lead.positions(self.state.settings) if scrubs and self.lead else ()
        frames = {}
        for value in sorted({*self.linked, *positions}):
            check()
            state = self.linked.get(value) or change_state(self.state, {str(self.state.view.lead): value})
            frames[value] = offline_parts(course, state)
        scenes = packed(to_json(_columns(frames)).encode())
        clicked = _clicked_choices(self.state, frames[lead_value(self.state)])
        return Family(self.state, self.linked, list(frames), scenes, bool(positions), clicked)
