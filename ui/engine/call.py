"""A request for something other than a scene: a question, a tour, a file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from occamlab.core.errors import Refusal
from occamlab.ui.engine.link import State
from occamlab.ui.engine.visitor import Visitor
from occamlab.ui.lab.course import Course
from occamlab.ui.tables.file import File

T = TypeVar("T")
Reply: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class Call:
    course: Course
    state: State
    """The view that the visitor has open. Compute on it within `visitor.computing`."""
    visitor: Visitor
    arguments: Mapping[str, Any]

    def argument(self, name: str, kind: type[T]) -> T:
        if not isinstance(value := self.arguments.get(name), kind):
            raise Refusal("bad_request")
        return value

    def file(self) -> File:
        """The one whose id is the argument `file`. It need not be in use."""
        if (file := self.visitor.tables({"file": self.argument("file", str)}).get("file")) is None:
            raise Refusal("bad_request")
        return file


Service: TypeAlias = Callable[[Call], Reply]
"""May raise `Refusal`, whose text the stage shows."""


def file_reply(name: str, media_type: str, text: str) -> Reply:
    """The browser saves it as UTF-8."""
    return {"file": {"name": name, "type": media_type, "text": text}}
