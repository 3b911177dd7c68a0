import numpy as np
import pytest

from occamlab.core.chance import stream
from occamlab.core.hypotheses.subset_sum import MAX_NUMBERS, Puzzle, check, puzzle, solve


@pytest.mark.parametrize("n", range(2, 12))
@pytest.mark.parametrize("seed", range(4))
def test_exhaustive_steps_are_those_of_a_literal_search(n, seed):
    problem = puzzle(n, stream(seed, "puzzle"))
    subsets = ([bool(subset >> i & 1) for i in range(n)] for subset in range(2**n))
    first = next(
        (steps, chosen)
        for steps, chosen in enumerate(subsets, 1)
        if sum(problem.numbers[chosen]) == problem.total
    )
    solution = solve(problem)
    assert (solution.exhaustive_steps, solution.chosen) == first


def test_the_largest_puzzle_is_solved_and_a_wrong_answer_fails_the_check():
    problem = puzzle(MAX_NUMBERS, stream(0, "puzzle"))
    chosen = solve(problem).chosen
    assert check(problem, chosen)
    assert not check(problem, [not chosen[0], *chosen[1:]])


def test_an_unreachable_total_has_no_solution():
    assert solve(Puzzle(np.array([2, 4, 8]), 5)) is None
