"""The control that holds a visitor's own table."""

from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any

from occamlab.core.errors import Refusal
from occamlab.ui.lab.controls import Control, Place
from occamlab.ui.tables.draft import Draft
from occamlab.ui.tables.table import Table


@dataclass(frozen=True, eq=False)
class GivenFile:
    """A file or a paste as the visitor gave it. Equal only to itself, so it is a cheap cache key."""

    name: str
    data: bytes = field(repr=False)

    @cached_property
    def draft(self) -> Draft:
        return Draft(self.name, self.data)


@dataclass(frozen=True, eq=False)
class Upload(Control[Table | None]):
    """The visitor's own table, or None while there is none or `when` is false.

    It never enters a link. Controls of one name share one table across labs.
    """

    _: KW_ONLY
    place: Place = "sheet"
    selects: tuple[tuple[str, str], ...] = ()
    """The settings that put a newly given table to use, such as `(("dataset", "own"),)`."""
    columns: tuple[str, ...] = ()
    """The `Choice` controls that pick its columns (ids "1", "2", …), which `--x` and `--y` set."""

    def opened(self, given: GivenFile | Table | None) -> Table | None:
        table = given.draft.outcome if isinstance(given, GivenFile) else given
        return table if isinstance(table, Table) else None

    def read(self, raw: Any, p: Any) -> None:
        raise Refusal("not_in_links")
