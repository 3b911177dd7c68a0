from occamlab.core.generalisation.diagnosis import diagnose


def test_errors_that_are_only_rounding_tie_and_the_simplest_wins():
    found = diagnose([0.2, 3e-32, 1e-33, 2e-30], rounding=1e-24)
    assert (found.best, found.good) == (1, (1, 2, 3))


def test_a_low_bump_between_good_models_is_about_right_and_a_high_one_ends_the_band():
    assert diagnose([0.5, 0.11, 0.13, 0.1, 0.13]).about_right == range(1, 4)
    assert diagnose([0.5, 0.1, 0.2, 0.11]).about_right == range(1, 2)


def test_no_defined_error_gives_no_diagnosis():
    assert diagnose([None, None]) is None
