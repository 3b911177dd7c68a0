import numpy as np
import pytest
from pytest import approx

from occamlab.core.paradigms import gridworld
from occamlab.core.paradigms.gridworld import World

FORK = World(("c..T", ".#x.", "S..."))


def test_walls_and_edges_go_nowhere():
    assert FORK.successors[4].tolist() == [0, 4, 8, 4]


@pytest.mark.parametrize(("gamma", "value"), [(0.9, 10 * 0.9**4), (0.5, 2 * 0.5)])
def test_value_iteration_prefers_the_far_treasure_only_when_patient(gamma, value):
    assert gridworld.value_iteration(FORK, gamma)[FORK.start].max() == approx(value)


def test_each_visit_moves_q_by_the_learning_rate():
    training = gridworld.q_learning(World(("ST",)), episodes=2, epsilon=0, rate=0.5, gamma=0.9, seed=0)
    assert training.q[:, 0, 1].tolist() == [0, 5, 7.5]


@pytest.mark.parametrize("seed", range(8))
def test_q_learning_reaches_value_iterations_values_and_policy_in_random_worlds(seed):
    rng = np.random.default_rng(seed)
    world = World(tuple("".join(row) for row in rng.permutation(list("STcx#.......")).reshape(3, 4)))
    training = gridworld.q_learning(world, episodes=3000, epsilon=1, rate=1, gamma=0.9, seed=seed)
    learned, optimal = training.q[-1], gridworld.value_iteration(world, 0.9)
    visited = list({state for path in training.paths for state in path})
    assert learned[visited] == approx(optimal[visited])
    assert gridworld.optimal_moves(learned, optimal)[visited].all()


def test_the_greedy_route_of_the_optimal_table_earns_the_optimal_value():
    tables = np.stack([np.zeros((12, 4)), gridworld.value_iteration(FORK, 0.9)])
    ignorant, wise = gridworld.greedy_routes(FORK, tables).tolist()
    assert set(ignorant) == {FORK.start}
    assert wise[:6] == [8, 9, 10, 11, 7, 3]
    assert gridworld.discounted_return(FORK, wise, 0.9) == approx(10 * 0.9**4)


def test_a_table_with_no_preference_is_not_optimal():
    assert not gridworld.optimal_moves(np.zeros((12, 4)), gridworld.value_iteration(FORK, 0.9))[FORK.start]
