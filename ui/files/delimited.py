"""Text files and pasted text, split into rows of cells."""

import csv
import io
import re
from collections import Counter
from itertools import islice

from core.errors import Refusal

from . import limits
from .layout import SAMPLE, Row, is_value

# In order of preference: a comma may also be a decimal mark, and a space may be anywhere.
SEPARATORS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "space": " "}
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "gb18030", "cp1252")

_CHINESE = {";": "；", ",": "，、"}
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u202a-\u202e\x1a]")
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*(?=\n)', re.IGNORECASE)
_END = "\0"


def decode(data: bytes, encoding: str | None) -> str:
    import chardet

    if not encoding:
        # Rows of bare ASCII say nothing, and a Chinese name may first appear on the last of them.
        telling = b"\n".join(islice((line for line in data.split(b"\n") if not line.isascii()), SAMPLE))
        sample = data if b"\0" in data or not telling else telling
        encoding = chardet.detect(sample, include_encodings=ENCODINGS, prefer_superset=True)["encoding"]
    try:
        text = data.decode(encoding or "utf-8").rstrip("\0")
    except UnicodeError:
        raise Refusal("file_not_text") from None
    if "\0" in text or re.match(
        r"\s*(%PDF|<\?xml|<!doctype|<html|<table|\{\s*[\"\\]|\[\s*[\[{])", text, re.I
    ):
        raise Refusal("file_not_text")
    return text


def split(text: str, separator: str | None) -> tuple[list[Row], str]:
    """The rows with their line numbers, and the name of the separator."""
    text = _INVISIBLE.sub("", re.sub(r"\r+\n?" if "\r\r\n" in text else r"\r\n?", "\n", text))
    limits.check(rows=text.count("\n") - SAMPLE)
    if declared := _DECLARED.match(text):
        text = text[declared.end() :]
        separator = separator or {sign: name for name, sign in SEPARATORS.items()}.get(declared[1])
    sample = "\n".join(text.lstrip("\n").split("\n", SAMPLE)[:SAMPLE])[:50_000]
    ways = [
        (name, chinese)
        for name in ([separator] if separator else SEPARATORS)
        for chinese in (False, True)
        if not chinese or any(sign in sample for sign in _CHINESE.get(SEPARATORS[name], ""))
    ]
    name, chinese = max(ways, key=lambda way: _fit(sample, *way))
    text = _prepared(text, name, chinese)
    limits.check(cells=text.count(SEPARATORS[name]))
    return _rows(text, SEPARATORS[name]), name


def _fit(sample: str, name: str, chinese: bool) -> float:
    """The share of lines that come out equally wide, plus the share that come out as values only."""
    lines = _prepared(sample, name, chinese).split("\n")
    rows = [row for row in csv.reader(lines, delimiter=SEPARATORS[name], skipinitialspace=True) if row]
    split_rows = [row for row in rows if len(row) > 1]
    if len(split_rows) * 4 < len(rows) or not rows:
        return 0
    even = max(Counter(map(len, split_rows)).values())
    clean = sum(all(is_value(cell) for cell in map(str.strip, row[:20]) if cell) for row in split_rows)
    return (even + clean) / len(rows)


def _prepared(text: str, name: str, chinese: bool) -> str:
    """The text with one sign between cells."""
    if name == "space":
        text = "\n".join(" ".join(line.split()).removeprefix("# ") for line in text.split("\n"))
        # Neither a time after its date nor a unit after its name is a cell of its own.
        return re.sub(r" (?:(?<=[-/]\d\d )(?=\d\d?:\d\d)|(?=[(\[][^\d]))", "\xa0", text)
    if name == "bar":
        return re.sub(r"(?m)^[-:|+ ]+$", "", text)  # the rule under a Markdown table's header
    if chinese:
        return re.sub(f"[{_CHINESE[SEPARATORS[name]]}]", SEPARATORS[name], text)
    return text


def _rows(text: str, sign: str) -> list[Row]:
    reader = csv.reader(io.StringIO(f"{text}\n{_END}"), delimiter=sign, skipinitialspace=True)
    rows: list[Row] = []
    line = 0
    try:
        for cells in reader:
            rows.append((line + 1, tuple(map(str.strip, cells))))
            line = reader.line_num
    except csv.Error:
        raise Refusal("file_open_quote", row=line + 1) from None
    line, last = rows.pop()
    if last != (_END,):
        raise Refusal("file_open_quote", row=line)
    return rows
