"""Numbers copied from a program or a textbook: `(1, 2), (2, 3)`, `[1 2; 2 3]` or `x = [1, 2, 3]`."""

import re

LONGEST = 1_000_000  # characters: such text is pasted, not saved

_NUMBERS = r"[-+\d.eE,;\s()\[\]]+"
_LIST = re.compile(rf"\s*(?:(\w+) *(?:=|<-) *)?(?:np\.)?(?:array|c)?([(\[]{_NUMBERS}[)\]])[,;]?(?=\s|$)")
_INNERMOST = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


def as_tabbed(text: str) -> str | None:
    """The lists as lines of tabbed cells, or None if the text holds anything else."""
    if len(text) > LONGEST:
        return None
    lines: list[list[str]] = []
    position, text = 0, text.strip()
    while position < len(text):
        if not (found := _LIST.match(text, position)):
            return None
        name, lists = found.groups()
        rows = [row for inner in _INNERMOST.findall(lists) for row in _rows(inner)]
        # `(1),(2)` is two negative numbers from an accountant.
        if not rows or min(map(len, rows)) < 2 or re.search(r"\d", _INNERMOST.sub("", lists)):
            return None
        lines += [[name, *rows[0]]] if name and len(rows) == 1 else rows
        position = found.end()
    return "\n".join(map("\t".join, lines)) or None


def _rows(inner: str) -> list[list[str]]:
    """MATLAB ends a row with a semicolon. Python and R break a long list over lines."""
    return [cells for row in inner.split(";") if (cells := row.replace(",", " ").split())]
