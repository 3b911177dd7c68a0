"""`occamlab export`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import orjson

from core.errors import Refusal
from ui.controls import Upload
from ui.course import HOME, Course
from ui.export.summary import summary
from ui.files import limits
from ui.files.reader import CHOICES, read
from ui.link import State, read_state, split_link
from ui.text import Texts, texts


class CommandRefused(Exception):
    """A refusal, in words."""


@contextmanager
def worded(t: Texts) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        message = t.refusal(refusal)
        if "choice" in refusal.details:
            message += " " + t("command.choose", option=refusal.details["choice"])
        raise CommandRefused(message) from None
    except OSError as error:
        raise CommandRefused(f"{error.filename}: {error.strerror}") from None


def export(course: Course, options: Namespace) -> None:
    state = _state(course, options)
    with worded(state.texts):
        if options.to != "-" and Path(options.to).suffix.lower() != ".json":
            raise Refusal("export_format", name=options.to)
        found = summary(state)
        text = orjson.dumps(
            found, option=orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE | orjson.OPT_SERIALIZE_NUMPY
        )
        if options.to == "-":
            sys.stdout.buffer.write(text)
        else:
            Path(options.to).write_bytes(text)
    for notice in found["notices"]:
        print(notice, file=sys.stderr)


def _state(course: Course, options: Namespace) -> State:
    page, query = split_link(options.link)
    page = page or HOME
    if page not in course.pages:
        with worded(texts("en")):
            raise Refusal("no_such_page", name=page, options=", ".join(course.labs))
    state = read_state(course.load(page), query)
    with worded(state.texts):
        if options.data:
            return _with_data(state, query, options)
        if options.x or options.y:
            raise Refusal("columns_without_data")
    return state


def _with_data(state: State, query: dict[str, str], options: Namespace) -> State:
    upload = next((control for control in state.view.controls if isinstance(control, Upload)), None)
    if upload is None:
        raise Refusal("takes_no_data", lab=state.lab.id, view=state.view.id)
    file = Path(options.data)
    limits.check(megabytes=file.stat().st_size / limits.MEGABYTE)
    table = read(file.read_bytes(), file.name, **{choice: getattr(options, choice) for choice in CHOICES})
    columns = {
        control: str(table.columns.index(table[name]) + 1)
        for control, name in zip(upload.columns, (options.x, options.y), strict=False)
        if name
    }
    return read_state(state.lab, query | dict(upload.selects) | columns, {upload.name: table})
