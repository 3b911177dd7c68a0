"""Predict, then see: asks a lab's questions, and marks an answer against what the lab computes."""

import math
import unicodedata
from dataclasses import dataclass
from typing import Any

import numpy as np

from occamlab.core.errors import Refusal
from occamlab.ui.engine.call import Call, Reply, Service
from occamlab.ui.engine.compute import final_scene, readout_values
from occamlab.ui.engine.link import State, read_state
from occamlab.ui.lab.controls import read_number
from occamlab.ui.lab.markup import render
from occamlab.ui.lab.queries import read_query
from occamlab.ui.lab.views import Exercise, Lab, Question


@dataclass(frozen=True)
class Marking:
    right: bool
    expected: Any
    """The right option's id, or the exercise's number."""
    why: str


@dataclass(frozen=True)
class Posed:
    """A question, with its numbers drawn."""

    question: Question | Exercise
    state: State
    """The setting that settles it."""

    def text(self, key: str, /, **readouts: Any) -> str:
        values = vars(self.state.settings) | readouts
        return self.state.texts(f"question.{self.question.id}.{key}", **values)

    def readouts(self) -> dict[str, Any]:
        return readout_values(final_scene(self.state)[0])

    def ask(self) -> str:
        """An exercise may quote what the lab derives from its numbers."""
        return self.text("ask", **(self.readouts() if isinstance(self.question, Exercise) else {}))

    def mark(self, answer: str) -> Marking:
        readouts = self.readouts()
        if isinstance(self.question, Question):
            if answer not in self.question.options:
                raise Refusal("bad_request")
            right = answer == (expected := self.question.answer(readouts))
        else:
            expected = readouts[self.question.readout]
            allowed = 0 if isinstance(expected, int) else self.question.tolerance * max(1, abs(expected))
            right = abs(typed_number(answer) - expected) <= allowed * (1 + 1e-9)
        return Marking(right, expected, self.text("why", **readouts))


def pose(lab: Lab, index: int, lang: str, seed: int = 0) -> Posed:
    question = lab.questions[index]
    query = question.link if isinstance(question, Question) else question.draw(np.random.default_rng(seed))
    return Posed(question, read_state(lab, read_query(query) | {"lang": lang}))


def typed_number(text: str) -> float:
    """An answer as students write it.

    >>> typed_number("３/４"), typed_number("25%"), typed_number(" −0.5")
    (0.75, 0.25, -0.5)
    """
    text = unicodedata.normalize("NFKC", text).strip()
    above, _, below = (text[:-1] + "/100" if text.endswith("%") else text).partition("/")
    try:
        top, bottom = (read_number(part, -math.inf, math.inf, whole=False) for part in (above, below or "1"))
        return top / bottom
    except (Refusal, ZeroDivisionError):
        raise Refusal("not_an_answer") from None


def question(call: Call) -> Reply:
    """The question's bar. With an `answer`, it is marked, and `go` is the link that settles it."""
    lab, t = call.state.lab, call.state.texts
    index, seed = call.argument("index", int), call.argument("seed", int)
    if not (0 <= index < len(lab.questions) and seed >= 0):
        raise Refusal("bad_request")
    posed = pose(lab, index, t.lang, seed)
    answer = call.argument("answer", str) if "answer" in call.arguments else None
    marking = None if answer is None else posed.mark(answer)
    # Shuffled, so that the place of an option gives nothing away.
    options = np.random.default_rng(seed).permutation(getattr(posed.question, "options", ())).tolist()
    html = render("question", posed=posed, index=index, options=options, answer=answer, marking=marking, t=t)
    if marking is None:
        return {"html": str(html)}
    return {"html": str(html), "go": posed.state.link, "solved": posed.question.id if marking.right else None}


SERVICES: dict[str, Service] = {"question": question}
