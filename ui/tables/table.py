"""A visitor's table, and the ways a lab takes data out of it.

    x, y = table.default_xy()
    picked = table.numbers(x, y)            # picked.arrays, picked.left_out
    label, score = table.default_label_score()
    scored = table.labelled(label, score)   # scored.labels, scored.arrays, scored.positive, scored.left_out
    Scene(notices=picked.notices(t), ...)   # the rows left out, counted and named

A column that cannot serve raises `Refusal`, worded in `shared/files.toml`.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np

from occamlab.core.arrays import Bools, Floats, Ints
from occamlab.core.errors import Refusal
from occamlab.ui.lab.text import Texts

Kind = Literal["number", "date", "text"]

NAMED_ROWS = 5
MISSING = frozenset({"", "na", "n/a", "#n/a", "nan", "null", "<na>", "nat", "?", "--", "—", "缺失"})

_YES = re.compile(r"y|yes|t|true|p|pos|positive|\+|√|✓|是|真|正|正例|正类|阳|阳性|有|对|\+?1|good|好|好瓜")
_NO = re.compile(r"n|f|false|neg|negative|-|×|✗|假|0|-1|bad|坏|坏瓜|(no|not|non)\b.*|[否非不无未没负反阴].*")
_LABEL_NAME = re.compile(r"label|class|target|true|truth|actual|outcome|^y$|标签|标记|类别|真实|实际")
_ID_NAME = re.compile(r"^(id|index|no\.?|序号|编号|学号)$")
_SCORE_NAME = re.compile(r"score|prob|conf|logit|pred|^p$|分数|得分|评分|概率|置信|预测")


@dataclass(frozen=True, eq=False, kw_only=True)
class Column:
    """One column, both as typed and as numbers."""

    name: str  # unique in its table
    kind: Kind
    cells: Sequence[str]  # without the spaces around them; "" where empty
    values: Floats  # NaN where a cell is missing or unreadable; a date is its days after `origin`
    origin: str | None = None  # the earliest date, in ISO form
    is_index: bool = False  # the unnamed row numbers that pandas and R write first

    @property
    def title(self) -> str:
        """The name for an axis, which for dates says what the numbers count."""
        return f"{self.name} − {self.origin} (d)" if self.origin else self.name

    @cached_property
    def classes(self) -> tuple[tuple[str, ...], Ints]:
        """The distinct values in order, and each row's place among them, or -1 where it has none.

        `Yes` and `YES` are one class, under the spelling met first, and so are `1` and `1.0`.
        """
        keys: Sequence[Any]
        if self.kind == "text":
            folded = {cell: fold(cell) for cell in set(self.cells)}
            keys = [None if folded[cell] in MISSING else folded[cell] for cell in self.cells]
        else:
            keys = [None if value != value else value for value in self.values.tolist()]
        spelling = dict(zip(reversed(keys), reversed(self.cells), strict=True))
        order = sorted(key for key in spelling if key is not None)
        place = {key: i for i, key in enumerate(order)}
        return tuple(spelling[key] for key in order), np.array([place.get(key, -1) for key in keys])


@dataclass(frozen=True, kw_only=True)
class LeftOut:
    """The rows that lack a usable value. False when there are none."""

    count: int = 0
    first: tuple[tuple[int, str, str], ...] = ()  # row in the file, column, cell

    def __bool__(self) -> bool:
        return self.count > 0

    def notices(self, t: Texts) -> list[str]:
        named = [
            t("file.unreadable" if cell else "file.empty", row=str(row), column=column[:40], cell=cell[:40])
            for row, column, cell in self.first
        ]
        return _counted(t, "file.left_out", self.count, named)


@dataclass(frozen=True, eq=False, kw_only=True)
class Numbers:
    """The rows that have a finite number in every column asked for."""

    arrays: tuple[Floats, ...]  # one for each column, in the order asked
    rows: Ints  # where each kept row is in the file, counted from 1
    left_out: LeftOut
    table: "Table"

    def notices(self, t: Texts) -> list[str]:
        """Sentences on every row of the file that is not in `arrays`."""
        return self.left_out.notices(t) + self.table.notices(t)


@dataclass(frozen=True, eq=False, kw_only=True)
class Labelled(Numbers):
    """Such rows that also have one of two classes."""

    labels: Bools  # True for the positive class
    positive: str
    negative: str


@dataclass(frozen=True, eq=False, kw_only=True)
class Table:
    """Columns of equal length. Equal only to itself, so it is a cheap cache key."""

    name: str
    columns: tuple[Column, ...]
    rows: Ints  # where each row is in the file, counted from 1
    understood: Mapping[str, str] = field(default_factory=dict)  # the reader's choices, made or given
    skipped: tuple[tuple[int, str], ...] = ()  # titles, notes and totals around the table: row, text
    sheets: tuple[str, ...] = ()  # all those of its workbook
    empty: tuple[str, ...] = ()  # names in the header with no values, which are not among `columns`

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, name: str) -> Column:
        for column in self.columns:
            if column.name == name:
                return column
        raise Refusal("file_no_such_column", column=name, columns=_some(c.name for c in self.columns))

    @property
    def numeric(self) -> tuple[str, ...]:
        """The columns of numbers or dates. An index is one only where the table has no two others."""
        columns = [column for column in self.columns if column.kind != "text"]
        proper = [column for column in columns if not column.is_index]
        return tuple(column.name for column in (proper if len(proper) > 1 else columns))

    @cached_property
    def binary(self) -> tuple[str, ...]:
        """The columns that hold exactly two classes."""
        return tuple(c.name for c in self.columns if not c.is_index and len(c.classes[0]) == 2)

    def default_xy(self) -> tuple[str, str]:
        """The first and the last numeric column."""
        if len(self.numeric) < 2:
            raise Refusal(
                "file_needs_two_numeric", found=len(self.numeric), columns=_some(c.name for c in self.columns)
            )
        return self.numeric[0], self.numeric[-1]

    def default_label_score(self) -> tuple[str, str]:
        """A column of two classes and a numeric one: by their names, or else the first and the last."""
        if not self.binary:
            nearest = min(
                self.columns, key=lambda c: (not _LABEL_NAME.search(fold(c.name)), len(c.classes[0]))
            )
            raise _not_two_classes(nearest)
        label = max(self.binary, key=lambda name: _named(_LABEL_NAME, name) - _named(_SCORE_NAME, name))
        scores = [c.name for c in self.columns if c.kind == "number" and not c.is_index and c.name != label]
        scores = [name for name in scores if not _named(_ID_NAME, name)]
        if not scores:
            raise Refusal("file_needs_score", column=label)
        return label, max(
            reversed(scores), key=lambda name: (name not in self.binary, _named(_SCORE_NAME, name))
        )

    def numbers(self, *names: str) -> Numbers:
        """The named columns as arrays."""
        return self._complete(names, {})

    def labelled(self, label: str, *names: str, positive: str | None = None) -> Labelled:
        """A column of two classes, and the named numeric columns beside it.

        Unless given, the positive class is the one that says yes, or else the later in order: 1 after 0.
        """
        classes, places = self[label].classes
        if len(classes) != 2:
            raise _not_two_classes(self[label])
        folded = [fold(name) for name in classes]
        if positive is None:
            is_text = self[label].kind == "text"
            chosen = 0 if is_text and says_yes(classes[0]) > says_yes(classes[1]) else 1
        elif fold(positive) in folded:
            chosen = folded.index(fold(positive))
        else:
            raise Refusal("file_no_such_class", value=positive, column=label, classes=_some(classes))
        kept = self._complete(names, {label: places >= 0})
        return Labelled(
            **vars(kept),
            labels=places[np.searchsorted(self.rows, kept.rows)] == chosen,
            positive=classes[chosen],
            negative=classes[1 - chosen],
        )

    def notices(self, t: Texts) -> list[str]:
        """Sentences on the lines and columns of the file that are not in the table, if there are any."""
        named = [t("file.line", row=str(row), text=text[:40]) for row, text in self.skipped[:NAMED_ROWS]]
        empty = [t("file.empty_columns", columns=_some(self.empty))] if self.empty else []
        return _counted(t, "file.skipped", len(self.skipped), named) + empty

    def _complete(self, names: Sequence[str], usable: dict[str, Bools]) -> Numbers:
        for name in names:
            if self[name].kind == "text":
                raise Refusal("file_column_is_text", column=name, cells=_some(filter(None, self[name].cells)))
            usable[name] = np.isfinite(self[name].values)
        keep = np.logical_and.reduce(list(usable.values()))
        if not keep.any():
            raise Refusal("file_no_complete_row", columns=_some(usable))
        lost = np.flatnonzero(~keep)
        at_fault = {i: next(name for name in usable if not usable[name][i]) for i in lost[:NAMED_ROWS]}
        first = tuple((int(self.rows[i]), name, self[name].cells[i]) for i, name in at_fault.items())
        return Numbers(
            arrays=tuple(self[name].values[keep] for name in names),
            rows=self.rows[keep],
            left_out=LeftOut(count=len(lost), first=first),
            table=self,
        )


def fold(cell: str) -> str:
    """A cell without its letter case and full-width forms, for comparing."""
    return unicodedata.normalize("NFKC", cell).casefold().strip()


def _counted(t: Texts, key: str, count: int, named: list[str]) -> list[str]:
    rows = t("file.and").join(named + ["…"] * (count > len(named)))
    return [t(f"{key}.{'one' if count == 1 else 'many'}", count=f"{count:,}", rows=rows)] if count else []


def _named(pattern: re.Pattern[str], name: str) -> bool:
    return bool(pattern.search(fold(name)))


def says_yes(word: str) -> int:
    """1 for a word that names a positive class, -1 for one that names a negative class, else 0."""
    return bool(_YES.fullmatch(fold(word))) - bool(_NO.fullmatch(fold(word)))


def _not_two_classes(column: Column) -> Refusal:
    classes = column.classes[0]
    return Refusal("file_not_two_classes", column=column.name, count=len(classes), classes=_some(classes))


def _some(texts: Iterable[str]) -> str:
    """The first few distinct texts, for a message."""
    distinct = list(dict.fromkeys(texts))
    return ", ".join([text[:40] for text in distinct[:6]] + ["…"] * (len(distinct) > 6))
