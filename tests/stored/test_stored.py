"""What users have saved must go on opening whole.

The readouts were recorded in another process, so they also show that a link always gives the same numbers.
Whether the numbers are right is for the labs' own tests.
"""

import json
from pathlib import Path

import pytest

from occamlab.pages import COURSE
from occamlab.ui.engine.compute import evaluate, readout_values
from occamlab.ui.engine.teaching.tours import Step, Tour, read_tour
from occamlab.ui.lab.text import texts

HERE = Path(__file__).parent
LINKS = json.loads((HERE / "links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("link", LINKS)
def test_a_saved_link_gives_the_numbers_that_it_gave(link):
    page, _, query = link.partition("?")
    readouts = readout_values(evaluate(COURSE.page(page), query))
    for name, saved in LINKS[link].items():
        expected = pytest.approx(saved, rel=1e-6, abs=1e-9) if isinstance(saved, float) else saved
        assert readouts[name] == expected, name


def test_every_lab_has_a_saved_link():
    assert {link.partition("?")[0] for link in LINKS} == set(COURSE.labs)


def test_a_tour_of_format_1_opens_whole():
    assert read_tour((HERE / "tour-1.toml").read_bytes(), COURSE, texts("en")) == Tour(
        '第三讲：a < b & "过拟合"',
        (
            Step(
                "fit?degree=1&dataset=hand&points=0,-0.5,0;1,0,1;2,0.5,0&hide=noise,n",
                "Three points,\nand a line.",
            ),
            Step("confusion?tp=9&fn=1&fp=89&tn=901", ""),
            Step("hypotheses?", "假设空间"),
        ),
    )
