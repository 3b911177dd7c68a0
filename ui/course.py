"""The list of labs, as `pages` hands it to the shared code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ui.lab import Lab

HOME = "home"


@dataclass(frozen=True, kw_only=True, eq=False)
class Course:
    parts: Mapping[str, Sequence[str]]
    extras: Sequence[str]
    """Pages that are built like labs but are not steps of the course."""
    load: Callable[[str], Lab]
    """Imports a lab when it is first opened, which keeps start-up short."""

    @property
    def labs(self) -> list[str]:
        return [lab_id for part in self.parts.values() for lab_id in part]

    @property
    def pages(self) -> list[str]:
        return [*self.extras, *self.labs]
