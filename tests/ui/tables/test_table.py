import pytest

from occamlab.core.errors import Refusal
from occamlab.ui.lab.text import texts
from occamlab.ui.tables.reader import read


def table(text):
    return read(text.encode(), "sample.csv")


@pytest.mark.parametrize(
    "labels",
    [
        ("1", "0", "1.0"),
        ("+1", "-1", "1"),
        ("yes", "No", "YES"),
        ("是", "否", "是"),
        ("TRUE", "FALSE", "True"),
        ("spam", "ham", "Spam"),
        ("fraud", "not fraud", "fraud"),
        ("阳性", "阴性", "阳性"),
    ],
)
def test_two_classes_are_told_apart_in_any_spelling(labels):
    found = table("score,label\n0.9,{}\n0.2,{}\n0.6,{}\n".format(*labels))
    scored = found.labelled(*found.default_label_score())
    assert scored.labels.tolist() == [True, False, True]
    assert scored.arrays[0].tolist() == [0.9, 0.2, 0.6]
    assert (scored.positive, scored.negative) == labels[:2]


def test_the_positive_class_can_be_chosen():
    found = table("animal,p\ncat,0.9\ndog,0.2\n,0.5\ncat,0.6\n")
    scored = found.labelled("animal", "p", positive="CAT")
    assert scored.labels.tolist() == [True, False, True]
    assert scored.notices(texts("en")) == ["1 row is left out: row 4 has no animal."]


def test_names_pick_the_label_and_the_score_among_other_columns():
    found = table("sex,y_pred,y_true,prob,age\nf,1,0,0.7,30\nm,0,0,0.2,41\nf,1,1,0.9,52\n")
    assert found.default_label_score() == ("y_true", "prob")


def test_a_third_class_is_refused_by_name():
    with pytest.raises(Refusal) as raised:
        table("label,score\nyes,0.9\nno,0.2\nmaybe,0.5\n").default_label_score()
    assert raised.value.details == {"column": "label", "count": 3, "classes": "maybe, no, yes"}


def test_many_rows_left_out_are_all_counted_and_the_first_are_named():
    picked = table("x,y\n" + "1,2\n3,\n" * 7).numbers("x", "y")
    (notice,) = picked.notices(texts("zh"))
    assert notice.startswith("有 7 行未参与计算：第 3 行缺少“y”；第 5 行")


def test_awkward_names_and_cells_stay_as_typed():
    names = ["a<b", "$5", "*", "=A1", "</script>", "{x}", "![](a.png)"]
    found = table("\t".join(names) + "\n" + "\t".join("1234567"))
    assert [column.name for column in found.columns] == names
