"""A step as it is put to a room, and the answers that it takes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from occamlab.core.errors import Refusal
from occamlab.ui.engine.call import Call
from occamlab.ui.engine.link import State, read_state
from occamlab.ui.engine.teaching.built_in import own_step
from occamlab.ui.engine.teaching.checks import pose
from occamlab.ui.engine.teaching.posing import Posed, typed_number
from occamlab.ui.engine.teaching.showing import Show
from occamlab.ui.engine.teaching.steps import Step, read_step
from occamlab.ui.lab.course import Course
from occamlab.ui.lab.queries import read_query, split_link, write_query

SEED = "seed"
LONGEST_NUMBER = 40
LONGEST_SETTINGS = 2000


def _state(course: Course, step: Step, tables: Any = None) -> State:
    page, query = split_link(step.link)
    return read_state(course.page(page), query, tables)


def room_step(course: Course, table: Any) -> Step:
    """A link to a lab's own question stands for that question, and an experiment offers only the lead."""
    step = read_step(table)
    state = _state(course, step)
    if step.is_caption and (own := own_step(state.lab, state.settings)):
        return replace(own, caption=step.caption, notes=step.notes)
    if not step.experiment:
        return step
    if state.view.pooled is None or state.view.lead is None:
        raise Refusal("tour_no_experiment")
    return replace(step, show=replace(step.show or Show(panel=1), controls=(state.view.lead,)))


def is_polled(step: Step) -> bool:
    return step.kind != "text" or step.experiment


@contextmanager
def posed_in_room(call: Call, name: str = "step") -> Iterator[Posed]:
    """The step in the argument `name`, worked on in the visitor's own cache if it uses their data."""
    step = room_step(call.course, call.argument(name, dict))
    with call.visitor.computing(_state(call.course, step, call.state.tables)) as state:
        yield pose(call.course, step, call.state.texts.lang, call.argument("student", str), state.tables)


def with_sample(posed: Posed, seed: str) -> Posed:
    return replace(posed, drawn={**posed.drawn, SEED: seed})


def ballot(step: Step, answer: str, seed: int) -> str:
    """An answer as it is kept. Nothing is marked yet, so a vote costs no scene. Raises `Refusal`."""
    if step.kind == "choice":
        if all(option.id != answer for option in step.options):
            raise Refusal("bad_request")
        return answer
    if len(answer) > (LONGEST_NUMBER if step.kind == "number" else LONGEST_SETTINGS):
        raise Refusal("long_answer")
    if step.kind == "number":
        return f"{typed_number(answer):.12g}"
    return write_query(read_query(answer) | ({SEED: str(seed)} if step.experiment else {}))
