"""The services behind the lecturer's second window and the printed handout."""

from contextlib import suppress
from dataclasses import replace

from markupsafe import Markup

from occamlab.core.errors import Refusal
from occamlab.ui.engine.call import Call, Reply, Service
from occamlab.ui.engine.compute import final_scene
from occamlab.ui.engine.room.asking import carrying, posed_in_room
from occamlab.ui.engine.stage.parts import parts_of, result_parts
from occamlab.ui.engine.teaching.posing import Moment, Posed
from occamlab.ui.engine.teaching.steps import in_language, read_words
from occamlab.ui.engine.templates import macros
from occamlab.ui.lab.numbers import number
from occamlab.ui.lab.text import Texts


def _heading(posed: Posed) -> str:
    t, key = posed.texts, f"heading.{posed.asked.state.view.id}"
    return "" if not posed.step.link else t(key) if key in t else t("title")


def _words(posed: Posed) -> Markup:
    """A step as the class reads it, before any answer."""
    step = posed.step
    options = [posed.say(option.text, posed.asked, inline=True) for option in step.options]
    text = posed.say(step.text, posed.asked)
    return Markup(macros("lectern").words(_heading(posed), step.caption, text, options))


def _answer(posed: Posed) -> Markup | str:
    step = posed.step
    if step.kind == "number":
        return number(float(posed.expected), 4)
    right = [option for option in step.options if option.id == posed.expected]
    return posed.say(right[0].text, posed.asked, inline=True) if right else step.solution


def _uncovered(posed: Posed) -> Moment:
    """The step's scene with nothing covered, so that notes may quote an answer."""
    return replace(posed, step=replace(posed.step, cover=())).asked


def _trouble(refusal: Refusal, t: Texts) -> str:
    return t.refusal(refusal) if f"refusal.{refusal.code}" in t else ""


def lecture_notes(call: Call) -> Reply:
    """The window for the `step` on show, and the `following` one if there is one."""
    t = call.state.texts
    if "step" not in call.arguments:
        return {"html": str(macros("lectern").idle(t)), "title": t("room.notes")}
    shown: dict[str, Markup | str] = dict.fromkeys(("now", "notes", "answer", "following"), "")
    try:
        with posed_in_room(call) as posed:
            shown["notes"] = posed.say(posed.step.notes, _uncovered(posed))
            shown |= {"now": _words(posed), "answer": _answer(posed)}
    except Refusal as refusal:
        shown["now"] = _trouble(refusal, t)
    # A faulty step is named when it is reached.
    with suppress(Refusal), posed_in_room(call, "following") as posed:
        shown["following"] = _words(posed)
    html = macros("lectern").notes(t, call.argument("place", int) + 1, call.argument("count", int), **shown)
    return {"html": str(html), "title": t("room.notes")}


def handout_start(call: Call) -> Reply:
    t = call.state.texts
    title = in_language(read_words("title", call.arguments.get("title", "")), t.lang) or t("room.handout")
    return {"html": str(macros("lectern").handout(t, title)), "title": title}


def handout_step(call: Call) -> Reply:
    """A step's `html`, and the `parts` of its finished picture, which a slide lacks."""
    place = call.argument("place", int) + 1
    try:
        with posed_in_room(call) as posed:
            reply: Reply = {"html": str(macros("lectern").handed_out(place, _words(posed)))}
            if posed.step.link:
                state = posed.asked.state
                scene, effort = final_scene(state)
                frame = {"meta": parts_of(call.course, state, effort)["meta"], "lesson": ""}
                reply["parts"] = {
                    **result_parts(state, scene),
                    **frame,
                    "page": str(macros("lectern").easel()),
                }
            return reply
    except Refusal as refusal:
        return {"html": str(macros("lectern").handed_out(place, _trouble(refusal, call.state.texts)))}


SERVICES: dict[str, Service] = {
    service.__name__: carrying(service) for service in (lecture_notes, handout_start, handout_step)
}
