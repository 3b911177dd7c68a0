import pytest

from occamlab.pages.no_free_lunch import LAB
from occamlab.ui.engine.compute import evaluate, readout_values


def values(query):
    return readout_values(evaluate(LAB, query))


@pytest.mark.parametrize("query", ["", "train=1", "train=62", LAB.presets["larger"], "space=bits&train=254"])
def test_all_averages_are_exactly_one_half(query):
    found = values(query)
    assert (found["error"], found["perverse_error"], found["spread"]) == (0.5, 0.5, 0)
    assert "exactly ½" in evaluate(LAB, query).verdict


def test_the_tree_loses_as_often_as_it_wins():
    assert values("")["wins"] == values("")["losses"] > 0


def test_the_tree_is_far_ahead_on_the_simplest_targets():
    found = values(LAB.presets["simple_only"])
    assert found["error"] < 0.3 < 0.65 < found["perverse_error"]


@pytest.mark.parametrize("language", ["rules", "chequered", "conjunctions"])
def test_an_untilted_prior_ties_in_any_language(language):
    scene = evaluate(LAB, f"view=prior&tilt=0&language={language}")
    assert "every learner's expected error is 0.500" in scene.verdict


def test_the_razor_pays_where_short_rules_are_likely():
    assert values(LAB.presets["razor"])["error"] < 0.1


@pytest.mark.parametrize("space", ["purchase", "bits"])
def test_the_perverse_learner_wins_in_the_chequered_language(space):
    assert "nothing beats Perverse" in evaluate(LAB, f"{LAB.presets['chequered']}&space={space}").verdict


def test_a_world_of_conjunctions_gives_the_reference_errors():
    found = values(LAB.presets["conjunctive"])
    assert (found["error"], found["perverse_error"]) == pytest.approx((2 / 13, 10 / 13))


def test_the_exercise_follows_its_arithmetic():
    found = values("view=prior&language=conjunctions&tilt=0.8")
    assert found["simplest_weight"] == pytest.approx(13 / (13 + 51 * 0.2))


def test_the_questions_have_the_answers_that_their_explanations_give():
    assert [question.answer(values(question.link)) for question in LAB.questions[:2]] == ["equal", "perverse"]


@pytest.mark.parametrize(("train", "stuck"), [(1, 0), (31, 5)])
def test_no_click_empties_the_training_set_or_the_rest(train, stuck):
    cells = evaluate(LAB, f"train={train}").panels[0].panels[1].cells
    assert [i for i, cell in enumerate(cells) if cell.set is None] == [stuck]
