"""What a visitor gave and how they want it read, kept so that they can have it read another way."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

from occamlab.core.errors import Refusal

from . import reader, workbook
from .layout import Row
from .table import Table


@dataclass(frozen=True)
class Draft:
    name: str
    source: bytes | list[Row]  # a file or pasted text, or an editor's cells
    choices: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def outcome(self) -> Table | Refusal:
        try:
            if isinstance(self.source, bytes):
                return reader.read(self.source, self.name, **self.choices)
            return reader.from_rows(self.source, self.name, self.choices)
        except Refusal as refusal:
            return refusal_alone(refusal)

    def choosing(self, **choices: str | None) -> "Draft":
        """The same source under other choices. None leaves one to the reader."""
        made = {choice: value for choice, value in {**self.choices, **choices}.items() if value}
        return self if made == self.choices else replace(self, choices=made)

    @cached_property
    def options(self) -> dict[str, tuple[str, ...]]:
        """The choices that bear on this kind of source."""
        fixed = {choice: values for choice, values in reader.CHOICES.items() if values}
        of_cells = {c: values for c, values in fixed.items() if c not in ("separator", "encoding")}
        if not isinstance(self.source, bytes):
            return of_cells
        if not workbook.is_workbook(self.source):
            return fixed
        sheets = self.outcome.sheets if isinstance(self.outcome, Table) else workbook.sheet_names(self.source)
        return ({"sheet": sheets} if len(sheets) > 1 else {}) | of_cells


def refusal_alone(refusal: Refusal) -> Refusal:
    """A copy to keep. The raised one holds, through its traceback, all that was being read."""
    return Refusal(refusal.code, **refusal.details)
