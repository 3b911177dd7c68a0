import doctest

from occamlab.ui.lab.paths import ROOT


def test_the_examples_print_what_the_page_says():
    failed, tried = doctest.testfile(
        str(ROOT / "docs" / "python.md"), module_relative=False, encoding="utf-8"
    )
    assert tried and not failed
