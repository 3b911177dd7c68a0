import numpy as np
import pytest
from pytest import approx
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from occamlab.core.data import melon_trees, melons

X, TASTE = melons.draw(80, seed=0)
GRADES = melons.label(TASTE, (0, 1, 2))
NEW_X, NEW_TASTE = melons.draw(200_000, seed=1)


@pytest.mark.parametrize("leaves", [2, 3, 7, 20])
@pytest.mark.parametrize(("regression", "finite"), [(False, False), (False, True), (True, False)])
def test_a_tree_cut_back_predicts_as_scikit_learns_tree_of_that_size(leaves, regression, finite):
    kind, y = (DecisionTreeRegressor, TASTE) if regression else (DecisionTreeClassifier, GRADES)
    seen = melons.levels if finite else melons.to_unit
    x = np.vstack([NEW_X[:500], melons.LOW, melons.HIGH])
    expected = kind(max_leaf_nodes=leaves, random_state=0).fit(seen(X), y).predict(seen(x))
    tree = melon_trees.grow(X, y, 20, regression=regression, finite=finite)
    assert tree.cut_back(leaves).predict(x) == approx(expected)


def test_one_leaf_predicts_the_mean():
    assert melon_trees.grow(X, TASTE, 20, regression=True).cut_back(1).says == approx([TASTE.mean()])


def test_one_example_gives_its_label_everywhere():
    assert set(melon_trees.learn_from_experience(X[:1], np.ones(1)).predict(X)) == {1}


@pytest.mark.parametrize("classes", [(0, 0, 1), (0, 1, 0), (0, 1, 2)])
def test_the_true_error_is_the_error_on_many_new_melons(classes):
    h = melon_trees.grow(X, melons.label(TASTE, classes), 8).cut_back(8)
    assert h.true_error(classes) == approx(h.error(NEW_X, melons.label(NEW_TASTE, classes)), abs=0.003)


def test_the_true_squared_error_is_that_on_many_new_melons():
    h = melon_trees.grow(X, TASTE, 8, regression=True).cut_back(8)
    assert h.true_squared_error() == approx(np.mean((h.predict(NEW_X) - NEW_TASTE) ** 2), rel=0.01)
