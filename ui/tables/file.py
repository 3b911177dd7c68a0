"""What a visitor gave, kept as it came, so that a link can have it read another way."""

from collections.abc import Callable, Hashable, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from occamlab.core.errors import Refusal

from . import limits, reader
from .table import Row, Table

READINGS_KEPT = 3


@dataclass(frozen=True, eq=False)
class File:
    """An upload, a paste or a typed sheet. Equal only to itself."""

    name: str
    data: bytes = field(repr=False)
    _tables: dict[Any, Table] = field(default_factory=dict, init=False, repr=False)
    _edited: dict[Any, "File"] = field(default_factory=dict, init=False, repr=False)

    @classmethod
    def at(cls, path: Path) -> "File":
        """One past the limit on size is refused before it is read."""
        limits.check(megabytes=path.stat().st_size / limits.MEGABYTE)
        return cls(path.name, path.read_bytes())

    def edited(self, key: Hashable, data: Callable[[], bytes]) -> "File":
        """A file made from this one. The latest is kept, since the editor asks for it again and again."""
        if (file := self._edited.get(key)) is None:
            file = File(self.name, data())
            self._edited.clear()
            self._edited[key] = file
        return file

    def table(self, choices: Mapping[str, str], *, as_words: bool = False) -> Table:
        """The same object for the same choices. What cannot be read has no columns, and a `refusal`."""
        key = (as_words, *sorted(choices.items()))
        if (table := self._tables.get(key)) is None:
            try:
                table = reader.read(self.data, self.name, as_words=as_words, **choices)
            except Refusal as refusal:
                # The raised one holds, through its traceback, all that was being read.
                table = Table(name=self.name, around=self._rows(choices, refusal), refusal=copy(refusal))
        self._tables[key] = table
        for oldest in list(self._tables)[:-READINGS_KEPT]:
            self._tables.pop(oldest, None)
        return table

    def _rows(self, choices: Mapping[str, str], refusal: Refusal) -> tuple[Row, ...]:
        """The cells as they stand, for the visitor to see what the refusal is about."""
        with suppress(Refusal):
            return (
                ()
                if refusal.code.startswith("file_limit")
                else tuple(reader.split(self.data, **choices).rows)
            )
        return ()

    def __reduce__(self) -> tuple[object, ...]:
        """Only the bytes cross to another process."""
        return File, (self.name, self.data)
