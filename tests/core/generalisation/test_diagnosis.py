from occamlab.core.generalisation.diagnosis import diagnose


def test_errors_that_are_only_rounding_tie_and_the_simplest_wins():
    found = diagnose([0.2, 3e-32, 1e-33, 2e-30], rounding=1e-24)
    assert (found.best, found.good) == (1, (1, 2, 3))


def test_a_model_worse_than_a_good_simpler_one_overfits():
    assert diagnose([0.5, 0.11, 0.2, 0.1]).of(2) == "over"


def test_no_defined_error_gives_no_diagnosis():
    assert diagnose([None, None]) is None
