"""Tours: ordered links with captions, stored as TOML."""

import io
import tomllib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any

import tomli_w

from occamlab.core.errors import Refusal
from occamlab.ui.engine.link import read_state
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.paths import ASSETS
from occamlab.ui.lab.queries import split_link
from occamlab.ui.lab.text import Texts
from occamlab.ui.tables.delimited import decode

VERSION = 1
SHIPPED = ("demo", "zhou", "li")
MOST_STEPS = 300
LONGEST_CAPTION = 1000
LARGEST_FILE = 300_000


@dataclass(frozen=True)
class Step:
    link: str
    caption: str


@dataclass(frozen=True)
class Tour:
    title: str
    steps: tuple[Step, ...]


def read_tour(data: bytes, course: Course, t: Texts) -> Tour:
    """The tour in a file. Raises a `Refusal` that names the step and the cause."""
    if len(data) > LARGEST_FILE:
        raise Refusal("tour_size", limit=LARGEST_FILE // 1000)
    try:
        document = tomllib.loads(io.StringIO(decode(data, None), newline=None).read())
    except Refusal:
        raise Refusal("tour_no_version", known=VERSION) from None
    except (ValueError, RecursionError) as error:
        raise Refusal("tour_syntax", cause=str(error)[:200]) from None
    if (version := document.pop("version", None)) is None:
        raise Refusal("tour_no_version", known=VERSION)
    if str(version) != str(VERSION):
        raise Refusal("tour_version", version=str(version)[:20], known=VERSION)
    _check_keys(document, "title", "step")
    return checked_tour(document.get("title", ""), document.get("step", []), course, t)


def checked_tour(title: Any, steps: Any, course: Course, t: Texts) -> Tour:
    if not isinstance(steps, list) or not steps:
        raise Refusal("tour_empty")
    if len(steps) > MOST_STEPS:
        raise Refusal("tour_length", limit=MOST_STEPS)
    checked = []
    for number, step in enumerate(steps, 1):
        try:
            checked.append(_step(step, course, t))
        except Refusal as cause:
            raise Refusal("tour_step", step=number, cause=t.refusal(cause)) from None
    return Tour(_words("title", title), tuple(checked))


def write_tour(tour: Tour) -> str:
    """Each step is its own `[[step]]` table, which is easier to edit than the inline form of short ones."""
    head = tomli_w.dumps({"version": VERSION, "title": tour.title})
    text = head + "".join(f"\n[[step]]\n{tomli_w.dumps(asdict(step))}" for step in tour.steps)
    if len(text.encode()) > LARGEST_FILE:
        raise Refusal("tour_size", limit=LARGEST_FILE // 1000)
    return text


@cache
def shipped_tour(name: str, course: Course, t: Texts) -> Tour:
    return read_tour((ASSETS / "tours" / t.lang / f"{name}.toml").read_bytes(), course, t)


def _step(step: Any, course: Course, t: Texts) -> Step:
    if not isinstance(step, dict) or "link" not in step:
        raise Refusal("tour_no_link")
    _check_keys(step, "link", "caption")
    if not isinstance(step["link"], str):
        raise Refusal("tour_not_text", name="link")
    page, query = split_link(step["link"])
    state = read_state(course.page(page), query)
    # What is valid on the lecturer's own data depends on a file that they give later.
    declared = {control.name for control in state.view.controls}
    unchecked = {p.name: p.value for p in state.problems if p.name in declared and state.awaits_upload}
    if problems := [problem for problem in state.problems if problem.name not in unchecked]:
        raise Refusal("tour_link", cause=problems[0].text(t))
    link = replace(state, query={**state.query, **unchecked}).setup
    return Step(link, _words("caption", step.get("caption", "")))


def _words(name: str, value: Any) -> str:
    if not isinstance(value, str):
        raise Refusal("tour_not_text", name=name)
    if len(value) > LONGEST_CAPTION:
        raise Refusal("tour_long_text", name=name, limit=LONGEST_CAPTION)
    return value


def _check_keys(table: Mapping[str, Any], *known: str) -> None:
    if unknown := [key for key in table if key not in known]:
        raise Refusal("tour_key", name=unknown[0][:40], options=", ".join(known))
