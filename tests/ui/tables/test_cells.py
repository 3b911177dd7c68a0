import numpy as np
import pytest

from occamlab.core.errors import Refusal
from occamlab.ui.lab.array_controls import Grid, Points, Words
from occamlab.ui.lab.settings import Settings
from occamlab.ui.lab.text import LANGUAGES, texts
from occamlab.ui.tables.cells import cells_in_place, edited_rows, plain_cells
from occamlab.ui.tables.draft import Draft
from occamlab.ui.tables.editable import given_cells, value_of
from occamlab.ui.tables.preview import preview, understood
from occamlab.ui.tables.writer import csv_of_rows
from tests.ui.tables.test_reader import CLEAN, FORMS, table, workbook

EN, NO_SETTINGS = texts("en"), Settings({})
COUNTS = Grid((), 0, 1000, rows=(2, 4), columns=(2, 3))
SAVED = {
    **FORMS,
    "across with a gap": "x,1,2,,3\ny,4,5,,6\n",
    "formula-like text": "=A1,@b,y\n1,=B2,0.5\n2,-x,1\n3,+y,2\n",
    "dates in one order": "day;y\n01/02/2024;0,5\n13/02/2024 08:30;1.234\n",
    "workbook": workbook(s=[["x", "y"], [1, 1 / 3], [2, 1.234], [3, "0,5"]]),
}


def contents(found):
    return [
        (
            c.name,
            c.kind,
            c.is_index,
            c.origin,
            tuple(c.cells) if c.kind == "text" else np.nan_to_num(c.values).tolist(),
        )
        for c in found.columns
    ]


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_table_reads_back_the_same_without_a_question(form):
    found = table(SAVED[form])
    assert contents(table(csv_of_rows(plain_cells(found)))) == contents(found)


@pytest.mark.parametrize("form", SAVED)
def test_any_table_is_described_in_each_language(form):
    found = table(SAVED[form])
    for t in map(texts, LANGUAGES):
        assert str(len(found)) in understood(found, t)[0]
        assert preview(found, 2, t).count("<tr>") == 3


def test_a_row_keeps_its_number_in_the_sheet():
    found = table("Heights\n\nx,y\n1,2\n\n3,NA\n4,5\n")
    assert cells_in_place(found) == [[], [], ["x", "y"], ["1", "2"], [], ["3", "NA"], ["4", "5"]]
    assert "row 6 has “NA” for y" in understood(found, EN)[-1]


def test_a_decimal_comma_typed_into_a_table_does_not_change_its_other_numbers():
    before = [["x", "y"], ["1", "1.234"], ["2", "2.500"]]
    edited = Draft("t", edited_rows([*before, ["3", "0,5"]], before)).outcome
    assert edited["y"].values.tolist() == [1.234, 2.5, 0.5]


def test_a_workbook_offers_its_sheets_even_when_the_chosen_one_is_refused():
    draft = Draft("t", workbook(data=CLEAN, empty=[]), {"sheet": "empty"})
    assert draft.outcome.code == "file_empty"
    assert draft.options["sheet"] == ("data", "empty")
    assert len(draft.choosing(sheet=None).outcome) == 3


def test_pasted_counts_lose_their_labels_and_say_so():
    cells, notices = given_cells(
        COUNTS, "真\\预\t猫\t狗\n猫\t８\t2\n狗\t1\t9\n".encode(), {}, NO_SETTINGS, EN
    )
    assert cells == [["8", "2"], ["1", "9"]]
    assert [notice.partition(": ")[2] for notice in notices] == ["猫, 狗.", "真\\预."]


def test_pasted_words_keep_rows_that_only_add_a_value():
    cells, _ = given_cells(Words("table"), b"A,B,y\na1,b1,yes\na2,,\n", {}, NO_SETTINGS, EN)
    assert cells == [["A", "B", "y"], ["a1", "b1", "yes"], ["a2", "", ""]]


def test_typed_points_are_numbered_from_the_top():
    cells = [["1", "50%"], ["", ""], ["−2", "1,5"]]
    assert value_of(Points(), cells, [], {}, NO_SETTINGS) == [[0, "1", "0.5"], [1, "-2", "1.5"]]


@pytest.mark.parametrize(
    ("control", "cells", "named"),
    [
        (COUNTS, [["1", "2"], ["3", ""]], "Row 2 has nothing in column B"),
        (COUNTS, [["1O", "2"], ["3", "4"]], "“1O” in row 1 of column A"),
        (COUNTS, [["1", "2"], ["3", "1.0e999"]], "“1.0e999” in row 2"),
        (COUNTS, [["1", "2"], ["3", "-4"]], "from 0 to 1000, and -4"),
        (COUNTS, [["1", "2.5"], ["3", "4"]], "whole, and 2.5"),
        (COUNTS, [["1", "2,500"], ["3", "4"]], "decimal mark"),
        (Points(), [["1", ""], ["2", ""]], "both an x and a y"),
    ],
)
def test_a_typed_cell_that_cannot_serve_is_named(control, cells, named):
    with pytest.raises(Refusal) as raised:
        value_of(control, cells, cells, {}, NO_SETTINGS)
    assert named in EN.refusal(raised.value)
    assert texts("zh").refusal(raised.value)


def test_a_paste_too_large_for_its_editor_names_the_limit():
    with pytest.raises(Refusal) as raised:
        given_cells(COUNTS, b"1,2\n" * 5, {}, NO_SETTINGS, EN)
    assert "at most 4 × 3" in EN.refusal(raised.value)
