"""Where the table is among a file's rows: below its title and header, above its totals and notes."""

import re
from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np

from occamlab.core.errors import Refusal

from . import limits
from .dates import is_date
from .names import DELETED, MISSING, TOTAL, fold, names_fold, names_summary, names_task
from .numerals import UNIT, Cell, is_number, readings
from .table import Reason, Row

SAMPLE = 200  # rows that are looked at to tell a file's form

_BLANK = MISSING | {"-", "–", ".", "/", "none", "nil", "missing", "inf", "-inf", "无", "空", DELETED}
_BLANK |= {"absent", "缺考", "缓考", "缺测", "未测"}
_SHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]")
_UNIT = re.compile(rf"[(\[（].*[)\]）]|{UNIT}|[-%元]|")
_AXIS = re.compile(r"(x|t|year|month|time|年份?|年度|月份|时间) ?([(/].*)?:?")
_TOTAL_CELL = re.compile(rf"({TOTAL}) ?[:：]?", re.IGNORECASE)
_SENTENCE = re.compile(r"[:：]|.{20}")


@dataclass(frozen=True)
class Layout:
    header: Row | None
    body: list[Row]
    around: list[tuple[Row, Reason]]


def is_value(cell: Cell) -> bool:
    return is_number(cell) or is_date(cell)


def is_blank(cell: Cell) -> bool:
    """Empty, or one of the ways to say that a number is missing."""
    return isinstance(cell, str) and (fold(cell) in _BLANK or bool(_SHEET_ERROR.fullmatch(cell)))


def as_text(cell: Cell) -> str:
    return cell if isinstance(cell, str) else f"{cell:.15g}"


def runs_across(rows: Sequence[Row]) -> bool:
    """Whether each variable is a row, as in `x,1,2,3` above `y,2,4,6`. Refuses where that is in doubt."""
    if not 2 <= len(rows) <= SAMPLE or any(_is_word(cell) for _, cells in rows for cell in cells[1:SAMPLE]):
        return False
    firsts = [cells[0] for _, cells in rows]
    values = min(len(cells) for _, cells in rows) - 1
    if all(map(_is_word, firsts)):
        is_axis = _AXIS.fullmatch(fold(str(firsts[0])))
        return bool((len(rows) <= 3 and values > len(rows)) or (is_axis and values > 1))
    if len(rows) <= 3 and values >= 2 * len(rows) and not any(map(_is_word, firsts)):
        raise Refusal("file_which_variables", choice="variables", options=("columns", "rows"), rows=len(rows))
    return False


def transposed(rows: Sequence[Row]) -> list[Row]:
    limits.check(columns=len(rows))
    turned = enumerate(zip_longest(*(cells for _, cells in rows), fillvalue=""), 1)
    return [row for row in turned if _filled(row[1])]


def find(
    rows: list[Row],
    header: str | None,
    separator: str | None,
    *,
    skip: Set[int],
    keep: Set[int],
    ragged: bool,
) -> Layout:
    """Part the rows, none of them empty, into header, body and the rest.

    The visitor has said that the rows to `keep` are data, and that those to `skip` are not.
    """
    sample = [cells for _, cells in rows[:SAMPLE]]
    columns = [[cell for cell in column if cell != ""] for column in zip_longest(*sample, fillvalue="")]
    used = [j for j, cells in enumerate(columns) if 3 * len(cells) >= max(map(len, columns))]
    numeric = [j for j in used if sum(map(is_value, columns[j])) >= max(1, sum(map(_is_word, columns[j])))]
    top, start = _header_and_start(sample, used, numeric, header)
    names = None if top is None else _with_merged(sample, top, start, used)
    left: dict[int, Reason] = {line: "note" for line, _ in rows[:start]}
    left |= _under_body(rows[start:], numeric, len(used), ragged=ragged)
    body = rows[start : len(rows) - len(left) + start]
    _refuse_second_table([row for row in body if row[0] not in skip] if skip else body, names, numeric)
    if numeric:
        left |= dict.fromkeys(
            _totals(body, [j for j in used[:2] if j == used[0] or j not in numeric]), "summary"
        )
    left |= {line: "note" for line, cells in body if cells == names}
    if separator and body:
        names, uneven = _uneven(body, names, separator)
        left |= dict.fromkeys(uneven, "uneven")
    heading = (rows[top][0], names) if top is not None and names else None
    left = {line: reason for line, reason in left.items() if line not in keep}
    others = [row for row in rows if row[0] != heading[0]] if heading else rows
    if not (body := [row for row in others if row[0] not in left]):
        raise Refusal("file_no_rows")
    return Layout(heading, body, [(row, left[row[0]]) for row in others if row[0] in left])


def under_header(rows: list[Row], skip: Set[int]) -> Layout:
    """For words, where no row looks more like data than another: the first row not skipped has the names."""
    top = next((i for i, (line, _) in enumerate(rows[:-1]) if line not in skip), 0)
    return Layout(rows[top], rows[top + 1 :], [(row, "chosen") for row in rows[:top]])


def _is_word(cell: Cell) -> bool:
    return not is_value(cell) and not is_blank(cell)


def _at(cells: Sequence[Cell], columns: Sequence[int]) -> list[Cell]:
    return [cells[j] if j < len(cells) else "" for j in columns]


def _filled(cells: Sequence[Cell]) -> int:
    return len(cells) - cells.count("")


def _header_and_start(
    sample: list[tuple[Cell, ...]], used: list[int], numeric: list[int], header: str | None
) -> tuple[int | None, int]:
    """The places of the header, if there is one, and of the first row of data."""
    # pandas leaves the cell above its index empty, so a header may be one short.
    wide = [
        i
        for i, cells in enumerate(sample)
        if _filled(cells) >= min(2, len(used)) or (len(cells) == 2 and cells[0] == "" and len(used) == 2)
    ] or [0]
    clean = (
        i for i in wide if not any(map(_is_word, _at(sample[i], numeric))) and any(map(is_value, sample[i]))
    )
    first = next(clean, None) if numeric else None
    if first is None:
        fullest = max(_filled(cells) for cells in sample)
        top = next((i for i in wide if _filled(sample[i]) >= fullest - 1), 0)
        recurs = sum(
            any(cells[j : j + 1] == sample[top][j : j + 1] for cells in sample[top + 1 :]) for j in used
        )
        has_header = header == "yes" if header else 2 * recurs <= len(used)
        return (top, top + 1) if has_header else (None, top)

    above = [i for i in wide if i < first]
    worded = [i for i in above if not any(map(is_value, _at(sample[i], numeric)))]
    named = [i for i in worded if any(map(_is_word, sample[i]))]
    # Names are unlike each other and the cells below. A row of "absent, absent" under them is data.
    named = [i for i in named if _could_name(sample, i, numeric)] or named[:1]
    named = named or [i for i in above if _heads_numbers(sample[i], numeric)]
    if header == "no" or not named:
        start = above[0] if above else first
        if header == "yes" or (
            not header and _numbers_are_names(sample[start], sample[start + 1 :], numeric)
        ):
            return start, start + 1
        return None, start
    titles = [i for i in named if not all(_UNIT.fullmatch(as_text(cell)) for cell in sample[i])] or named[:1]
    top = max(reversed(titles), key=lambda i: _filled(_at(sample[i], used[1:] or used)))
    filled = (i for i in range(max(named) + 1, first) if not all(map(is_blank, sample[i])))
    return top, next(filled, first)


def _heads_numbers(cells: tuple[Cell, ...], numeric: list[int]) -> bool:
    """Whether a row of words and numbers is a header, as `fold,1,3` and `,0,1,Total` are."""
    first, *rest = _at(cells, numeric)
    ends_in_total = bool(rest) and _is_word(rest[-1]) and (cells[0] == "" or names_summary(str(rest[-1])))
    return _is_word(first) or ends_in_total


def _could_name(sample: list[tuple[Cell, ...]], i: int, numeric: list[int]) -> bool:
    names = [cell for cell in _at(sample[i], numeric) if _is_word(cell)]
    if all(_UNIT.fullmatch(as_text(cell)) for cell in sample[i]):
        return True
    below = {cell for row in sample[i + 1 :] if row != sample[i] for cell in _at(row, numeric)}
    if any(row[0] == sample[i][0] != "" and row != sample[i] for row in sample[i + 1 :]) and 0 not in numeric:
        return False
    is_under_gaps = i > 0 and "" in _at(sample[i - 1], numeric)
    return bool(names) and (is_under_gaps or len(set(names)) == len(names)) and not below >= set(names)


def _with_merged(sample: list[tuple[Cell, ...]], top: int, start: int, used: list[int]) -> tuple[Cell, ...]:
    """The names, with gaps filled from the other row of a header whose cells are merged over two."""
    names = sample[top]
    for other in (sample[i] for i in (top + 1, top - 1) if 0 <= i < start):
        if _filled(other) > 1 and "" in _at(names, used) and "" in _at(other, used):
            upper, lower = (names, other) if other is not sample[top - 1] else (other, names)
            if not all(_UNIT.fullmatch(as_text(cell)) for cell in other):
                return tuple(low or up for up, low in zip_longest(upper, lower, fillvalue=""))
    return names


def _numbers_are_names(cells: tuple[Cell, ...], below: list[tuple[Cell, ...]], numeric: list[int]) -> bool:
    """Whether a first row of numbers is a header: pandas's `,0,1`, `country,2023,2024` or `城市,1月,2月`."""
    texts = [as_text(cell) for cell in cells]
    counting = [str(j) for j in range(len(cells))]
    if len(cells) > 2 and texts == ["", *counting[:-1]]:
        return True
    rest = [as_text(cell) for row in below for cell in _at(row, numeric)]
    if len(cells) > 1 and texts == counting and rest and not any(text.lstrip("-").isdigit() for text in rest):
        raise Refusal("file_which_header", choice="header", options=("yes", "no"), cells=", ".join(texts[:6]))
    year = re.compile(r"(19|20)\d\d年?|\d\d?月").fullmatch
    years = [as_text(cell) for cell in _at(cells, numeric)]
    if len(years) > 1 and all(map(year, years)) and bool(rest) and not any(map(year, rest)):
        return True
    return _numbers_name_learners(cells, below, numeric)


def _numbers_name_learners(
    cells: tuple[Cell, ...], below: list[tuple[Cell, ...]], numeric: list[int]
) -> bool:
    """As in `dataset,1,3,5`: settings such as k head the columns, and are unlike the scores under them."""
    if len(numeric) < 2 or len(below) < 2:
        return False
    top = readings(_at(cells, numeric)).values("point")
    scores = readings([cell for row in below for cell in _at(row, numeric)]).values("point")
    if np.isnan(top).any() or np.isnan(scores).all() or len(set(top)) < len(top):
        return False
    corner, rises = as_text(cells[0]) if 0 not in numeric else None, (np.diff(top) > 0).all()
    is_heading = bool(corner and not re.search(r"\d", corner))
    low, high = np.nanmin(scores), np.nanmax(scores)
    apart, is_whole = np.mean(np.maximum(low - top, top - high) > high - low), (top == top.round()).all()
    is_rounder = is_whole and np.nanmean(scores != scores.round()) > 0.5
    if is_heading and (names_task(str(corner)) or names_fold(str(corner))):
        return True
    if corner == "" and all(row[0] for row in below) and (is_rounder or apart):
        return True
    is_unlike = (rises and (is_rounder or apart > 0)) or (is_whole and apart > 0.5)
    if is_unlike if is_heading else (rises and is_rounder and apart > 0.5):
        shown = ", ".join(map(as_text, cells[:6]))
        raise Refusal("file_which_header", choice="header", options=("yes", "no"), cells=shown)
    return False


def _under_body(body: list[Row], numeric: list[int], width: int, *, ragged: bool) -> dict[int, Reason]:
    """The totals and notes under the table. In a `ragged` one, a word on its own is a value."""
    tail = body[-SAMPLE:]
    # "average" in many rows is a grade, not a summary.
    counts = Counter(cell for _, cells in tail for cell in set(cells))
    found: dict[int, Reason] = {}
    for line, cells in reversed(tail[1:]):
        words = [str(cell) for cell in cells if _is_word(cell)]
        is_alone = width > 1 and words and _filled(cells) == 1 and cells[0] != ""
        if numeric and words and not ragged and counts[words[0]] == 1 and names_summary(words[0]):
            found[line] = "summary"
        elif is_alone and (not ragged or _SENTENCE.search(words[0])):
            found[line] = "note"
        else:
            break
    return found


def _totals(body: list[Row], label_columns: list[int]) -> set[int]:
    """The rows of totals above and among the data."""
    lines: set[int] = set()
    for j in label_columns:
        # Numbers sort before letters, which spares most cells the pattern.
        labels = ((line, cells[j]) for line, cells in body if j < len(cells))
        lines |= {line for line, c in labels if isinstance(c, str) and c > "A" and _TOTAL_CELL.fullmatch(c)}
    return lines


def _refuse_second_table(body: list[Row], names: tuple[Cell, ...] | None, numeric: list[int]) -> None:
    """A new header after a gap, with numbers under it, would otherwise join two tables into one."""
    if len(numeric) < 2 or not body or body[-1][0] - body[0][0] < len(body):
        return
    gaps = [i for i in range(1, len(body)) if body[i][0] > body[i - 1][0] + 1]
    for i in (gap + title for gap in gaps[:SAMPLE] for title in (0, 1) if gap + title + 1 < len(body)):
        line, cells = body[i]
        is_header = cells != names and all(map(_is_word, _at(cells, numeric)))
        if is_header and all(map(is_value, _at(body[i + 1][1], numeric))):
            raise Refusal("file_second_table", row=line)


def _uneven(
    body: list[Row], names: tuple[Cell, ...] | None, separator: str
) -> tuple[tuple[Cell, ...] | None, set[int]]:
    """The header lined up with the rows, and the rows whose cells may have slipped into other columns."""
    usual = Counter(len(cells) for _, cells in body).most_common(1)[0][0]
    # R writes no cell above its row names. Between commas, a decimal comma would look the same.
    has_row_names = separator != "comma" or _is_word(body[0][1][0])
    if names and len(names) == usual - 1 and body[0][1][-1] != "" and has_row_names:
        names = ("", *names)
    if separator == "space":  # an empty cell leaves no trace, so nothing tells which one it was
        fitting = names if names and len(names) == usual else None
        return fitting, {line for line, cells in body if len(cells) != usual}
    width = len(names) if names else usual
    long = [row for row in body if len(row[1]) > width and _filled(row[1][width:])]
    if len(long) > max(1, len(body) // 10):
        line, cells = long[0]
        raise Refusal("file_uneven", row=line, count=len(cells), expected=width)
    return names, {line for line, _ in long}
