"""Search in two languages, blind to case, character width, hyphens, spaces and American spelling."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Protocol, TypeVar

# A full stop counts only before a digit, as in a section's number. Chinese keyboards type it as 。.
_IGNORED = r"[\s\-‐-―−_'‘’\"“”,、()?]|\.(?!\d)"
_SPELLINGS = {"iz": "is", "bour": "bor", "×": "x", "。": "."}
_NOT_WITHIN_A_WORD = r"(?<![a-z])"


class Entry(Protocol):
    @property
    def titles(self) -> Sequence[str]: ...

    @property
    def prose(self) -> Sequence[str]: ...


E = TypeVar("E", bound=Entry)


class Match(IntEnum):
    """Best first."""

    TITLE = 0
    START_OF_A_TITLE_WORD = 1
    WITHIN_A_TITLE = 2
    PROSE = 3
    NONE = 4


@lru_cache(maxsize=4096)
def _words(text: str) -> str:
    """
    >>> _words("Ｆ₁-Score, regularized")
    'f1 score regularised'
    """
    text = unicodedata.normalize("NFKC", text).casefold()
    for variant, spelling in _SPELLINGS.items():
        text = text.replace(variant, spelling)
    return " ".join(re.sub(_IGNORED, " ", text).split())


def letters(text: str) -> str:
    """What is left of a text to compare."""
    return _words(text).replace(" ", "")


def _match(word: str, entry: Entry) -> Match:
    start = re.compile((_NOT_WITHIN_A_WORD if word[0].isascii() else "") + " ?".join(map(re.escape, word)))
    if any(start.search(_words(title)) for title in entry.titles):
        return Match.START_OF_A_TITLE_WORD
    if any(word in _words(title) for title in entry.titles):
        return Match.WITHIN_A_TITLE
    return Match.PROSE if any(start.search(_words(text)) for text in entry.prose) else Match.NONE


def match(query: str, entry: Entry) -> Match:
    """How well the entry has every word of the query."""
    if letters(query) in map(letters, entry.titles):
        return Match.TITLE
    return max((_match(word, entry) for word in _words(query).split()), default=Match.TITLE)


def search(query: str, entries: Iterable[E]) -> list[E]:
    """The entries that match, best first and otherwise in the order given."""
    matches = {entry: match(query, entry) for entry in entries}
    return sorted((entry for entry, found in matches.items() if found < Match.NONE), key=matches.__getitem__)
