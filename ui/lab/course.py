"""The list of labs, as `pages` hands it to the shared code."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from occamlab.core.errors import Refusal
from occamlab.ui.lab.views import Lab


@dataclass(frozen=True, kw_only=True, eq=False)
class Course:
    parts: Mapping[str, Sequence[str]]
    extras: Sequence[str]
    """Pages that are built like labs but are not steps of the course."""
    load: Callable[[str], Lab]
    """Imports a lab when it is first opened, which keeps start-up short."""

    def page(self, name: str) -> Lab:
        """The page that a link names. Raises `Refusal`."""
        if name not in self.pages:
            raise Refusal("no_such_page", name=name[:40], options=", ".join(self.labs))
        return self.load(name)

    @property
    def labs(self) -> list[str]:
        return [lab_id for part in self.parts.values() for lab_id in part]

    @property
    def pages(self) -> list[str]:
        return [*self.extras, *self.labs]
