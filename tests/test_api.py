import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import occamlab

X, Y = np.array([0.5, 1.5, 2, 4, 7, 8.5]), np.array([1, 4, 2.5, 6, 5.5, 9])


@pytest.mark.parametrize("as_path", [False, True])
def test_a_link_is_evaluated_on_a_frame_or_a_file(as_path, tmp_path):
    frame = pd.DataFrame({"面积": X, "价格": Y})
    frame.to_csv(file := tmp_path / "mine.csv", index=False)
    result = occamlab.evaluate("fit?degree=1", file if as_path else frame)
    assert result.readouts["train_mse"] == pytest.approx(np.polyfit(X, Y, 1, full=True)[1][0] / len(X))
    assert result.verdict and "面积" in result.in_use


def test_an_unusable_setting_is_named_in_the_notices():
    result = occamlab.evaluate("fit?degree=99")
    assert result.parameters["degree"] == 3 and "degree = 99" in result.notices[0]


@pytest.mark.parametrize(
    ("link", "data", "words"),
    [
        ("fitt", None, "fitt"),
        ("norms?lang=zh", pd.DataFrame({"x": X}), "norms"),
        ("fit", pd.DataFrame({"x": X}), "Two columns"),
    ],
)
def test_a_refusal_reads_as_a_sentence(link, data, words):
    with pytest.raises(ValueError, match=words) as refused:
        occamlab.evaluate(link, data)
    assert str(refused.value).endswith((".", "。"))


def test_a_widget_s_readouts_follow_its_link():
    lab = occamlab.show("fit?degree=1", pd.DataFrame({"x": X, "y": Y}))
    lab.link = lab.link.replace("degree=1", "degree=0")
    assert lab.readouts["train_mse"] == pytest.approx(Y.var())


def test_the_pages_made_of_templates_need_no_other_import_first():
    program = "import occamlab; print([occamlab.evaluate(page).lab for page in ('home', 'glossary')])"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "['home', 'glossary']"


@pytest.mark.parametrize("typed", ["5", "5%25", "5 ％"])
def test_a_setting_in_per_cent_takes_the_sign(typed):
    result = occamlab.evaluate(f"paradigms?view=labels&percent={typed}")
    assert (result.parameters["percent"], result.notices) == (5, [])
