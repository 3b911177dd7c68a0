from itertools import product

import numpy as np
import pytest
from pytest import approx

from occamlab.core.data import features

SALARIES = np.array([2.0, 8.0, 30.0])


@pytest.mark.parametrize(
    ("encoding", "expected"),
    [
        ("raw", [[2], [8], [30]]),
        ("ordered", [[0], [1], [2]]),
        ("one_hot", [[0, 0], [1, 0], [0, 1]]),
        ("distance", [[np.log(4)], [0], [np.log(3.75)]]),
    ],
)
def test_the_encodings_of_the_three_salaries(encoding, expected):
    assert features.encode(SALARIES, encoding, 4, 16) == approx(np.array(expected))


def test_a_salary_on_a_cut_goes_to_the_higher_bin():
    assert features.bins(SALARIES, 2, 30).tolist() == [1, 1, 2]


def test_only_middle_earners_buy_but_for_whims_which_move_no_salary():
    salary, buys = features.draw(4000, seed=0)
    same_salary, with_whims = features.draw(4000, seed=0, noise=0.2)
    assert buys.tolist() == ((salary >= 5) & (salary < 15)).tolist()
    assert same_salary.tolist() == salary.tolist()
    assert np.mean(buys != with_whims) == approx(0.2, abs=0.02)


@pytest.mark.parametrize("encoding", features.ENCODINGS)
@pytest.mark.parametrize("seed", range(10))
def test_no_linear_boundary_makes_fewer_mistakes_than_the_best(encoding, seed):
    rng = np.random.default_rng(seed)
    salary, buys = features.draw(15, seed, noise=rng.random())
    z = features.encode(salary, encoding, *np.sort(rng.uniform(1.5, 45, 2)))
    if encoding == "one_hot":
        answers = [z @ w + b > 0 for *w, b in product((-2, 0, 2), (-2, 0, 2), (-1, 1))]
    else:
        answers = [(z[:, 0] > cut) ^ flipped for cut in z[:, 0] for flipped in (False, True)]
    assert features.best_boundary(z, buys).mistakes(z, buys) == min((a != buys).sum() for a in answers)
