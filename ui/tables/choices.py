"""What a visitor may decide instead of the reader, and how a link writes it: `decimal:comma;skip:5,7-9`."""

import re
from collections.abc import Iterable, Mapping
from itertools import groupby
from urllib.parse import unquote

from occamlab.core.errors import Refusal

from . import dates, delimited, limits

_LEAVE_OR_USE = ("leave", "use")
# The allowed values, or None for free text.
CHOICES: dict[str, tuple[str, ...] | None] = {
    "sheet": None,
    "encoding": ("utf-8", "gb18030", "big5", "cp1252", "utf-16"),
    "separator": tuple(delimited.SEPARATORS),
    "header": ("yes", "no"),
    "variables": ("columns", "rows"),
    "decimal": ("point", "comma"),
    "dates": dates.ORDERS,
    "months": ("yes", "no"),
    "totals": _LEAVE_OR_USE,
    "hidden": _LEAVE_OR_USE,
    "missing": _LEAVE_OR_USE,
    "skip": None,
    "keep": None,
    "learners": None,
    "measure": None,
}
HELP = {
    "sheet": "the sheet of a workbook",
    "encoding": "the encoding of a text file",
    "separator": "what stands between cells",
    "header": "whether the first row holds names",
    "variables": "whether each variable is a column or a row",
    "decimal": "the decimal mark",
    "dates": "the order of day, month and year",
    "months": "whether 2023.10 is October",
    "totals": "rows that look like totals or means of the others",
    "hidden": "the hidden rows of a workbook",
    "missing": "values such as -99.99 that look like codes for missing ones",
    "skip": "rows to leave out, such as 5,7-9",
    "keep": "rows that are data, whatever they look like",
    "learners": "the column that names the learners in a long table, or 'columns'",
    "measure": "the column of scores in a long table",
}
_SPAN = re.compile(r" *(\d{1,7})(?:-(\d{1,7}))? *", re.ASCII)


def checked(choices: Mapping[str, str | None]) -> dict[str, str]:
    """The choices that are made. Raises `Refusal` for one that does not exist."""
    made = {choice: value for choice, value in choices.items() if value}
    for choice, value in made.items():
        if choice not in CHOICES:
            raise Refusal("file_bad_choice", option="reading", value=choice, allowed=", ".join(CHOICES))
        if (allowed := CHOICES[choice]) and value not in allowed:
            raise Refusal("file_bad_choice", option=choice, value=value, allowed=", ".join(allowed))
        if choice in ("skip", "keep"):
            read_rows(value)
    return made


def read_choices(text: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in text.split(";") if part)
    return checked({choice: unquote(value) or "?" for choice, _, value in pairs})


def write_choices(choices: Mapping[str, str | None]) -> str:
    made = checked(choices)
    return ";".join(f"{c}:{made[c].replace('%', '%25').replace(';', '%3B')}" for c in CHOICES if c in made)


def read_rows(text: str) -> set[int]:
    """
    >>> sorted(read_rows("5,7-9"))
    [5, 7, 8, 9]
    """
    spans = [_SPAN.fullmatch(part) for part in text.split(",") if part]
    ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) for span in spans if span]
    if len(ranges) < len(spans) or not all(ranges):
        raise Refusal("file_bad_rows", value=text[:40])
    limits.check(rows=sum(map(len, ranges)))
    return {row for rows in ranges for row in rows}


def write_rows(rows: Iterable[int]) -> str:
    """
    >>> write_rows({9, 5, 7, 8})
    '5,7-9'
    """
    runs = ([row for _, row in run] for _, run in groupby(enumerate(sorted(rows)), lambda at: at[1] - at[0]))
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
