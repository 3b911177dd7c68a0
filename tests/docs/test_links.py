import re

import pytest

from docs.links import PAGE, page
from pages import COURSE
from ui.compute import evaluate
from ui.controls import Choice, Number, Toggle
from ui.course import Course
from ui.export.reference import reference
from ui.lab import Lab, View
from ui.scene import Readout, Scene

EXAMPLES = re.findall(r"`([a-z-]+)\?(\S+)`", PAGE.read_text(encoding="utf-8"))


def test_the_page_is_up_to_date():
    assert PAGE.read_text(encoding="utf-8") == page(), "docs/links.md is stale: run `python -m docs.links`"


@pytest.mark.parametrize(("lab_id", "query"), EXAMPLES)
def test_the_examples_open(lab_id, query):
    assert evaluate(COURSE.load(lab_id), query).panels


def test_a_control_is_listed_once_with_its_views_and_a_readout_is_found_under_any_option():
    def scene(p, t):
        return Scene(panels=[], readouts={f"of_{p.dataset}": Readout(1)})

    dataset = Choice("dataset", options=("sine", "line"))
    views = [
        View(id="errors", controls=[dataset, Toggle("fresh")], scene=scene),
        View(id="learning", controls=[dataset, Number("n", 5, 2, lambda p: 9)], scene=scene, lead="n"),
    ]
    course = Course(parts={"all": ["fit"]}, extras=(), load=lambda lab_id: Lab(id=lab_id, views=views))
    lines = reference(course)["labs"].splitlines()

    def cells(name):
        (line,) = (line for line in lines if line.startswith(f"| `{name}` |"))
        return [cell.strip() for cell in line.split("|")[3:-1]]

    assert cells("learning") == ["`n`", "`of_sine` `of_line`"]
    assert cells("dataset") == ["choice", "`sine` `line`", "`sine`", "every view"]
    assert cells("fresh") == ["switch", "`0` `1`", "`0`", "`errors`"]
    assert cells("n") == ["integer", "2 to 9 †", "`5`", "`learning`"]
