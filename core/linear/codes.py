"""Many classes from two-class learners (Zhou, section 3.5).

A code has a row for each class and a column for each learner, which takes the class as positive (+1), as
negative (−1) or not at all (0). One-vs-rest and one-vs-one are two such codes.
"""

from itertools import combinations, permutations

import numpy as np

from ..arrays import Bools, Floats, Ints
from . import logistic


def one_vs_rest(classes: int) -> Floats:
    return 2 * np.eye(classes) - 1


def one_vs_one(classes: int) -> Floats:
    return np.column_stack([first - second for first, second in combinations(np.eye(classes), 2)])


def hamming(code: Floats, answers: Floats) -> Floats:
    """The distance from a row of ±1 answers to each class's row. A 0 counts half (figure 3.5).

    >>> hamming(one_vs_rest(3), np.array([1.0, -1, -1])).tolist()
    [0.0, 2.0, 2.0]
    """
    return (code.shape[1] - answers @ code.T) / 2


def decode(code: Floats, scores: Floats) -> Ints:
    """For each row of the learners' scores, the nearest class. A tie goes to the one that they favour most.

    For one-vs-one that is a vote, and for one-vs-rest it is the highest score.
    """
    distances = hamming(code, np.sign(scores))
    nearest = distances == distances.min(axis=-1, keepdims=True)
    return np.where(nearest, scores @ code.T, -np.inf).argmax(axis=-1)


def has_two_sides(code: Floats) -> Bools:
    """The columns that give their learner something to learn."""
    return np.ptp(code, axis=0) == 2


def train(code: Floats, features: Floats, labels: Ints, lam: float) -> Floats:
    """A logistic regression's θ for each column. Without two sides it stays 0, and never takes one."""
    thetas = np.zeros((code.shape[1], features.shape[1] + 1))
    for column in np.flatnonzero(has_two_sides(code)):
        y = code[labels, column]
        thetas[column] = logistic.newton(logistic.Likelihood(features[y != 0], y[y != 0], lam))[-1]
    return thetas


def least_distance(code: Floats) -> int:
    """The fewest columns in which two classes are on opposite sides."""
    return min(int(np.sum(first * second < 0)) for first, second in combinations(code, 2))


def corrects(code: Floats) -> int:
    """How many learners may be wrong, whichever they are, with the true class still strictly the nearest.

    Without zeros this is ⌊(d − 1)/2⌋ for the least distance d. A learner that never saw the true class
    may say anything, so it is taken to side with the rival.

    >>> corrects(one_vs_rest(4)), corrects(np.array([[1.0] * 5, [-1.0] * 5]))
    (0, 2)
    """

    def against(true: Floats, rival: Floats) -> int:
        gains = np.sort(true * (true - rival) / 2)[::-1]
        lead = gains.sum() - np.abs(rival[true == 0]).sum() / 2
        return int(np.sum(lead - 2 * gains.cumsum() > 0))

    return min(against(*pair) for pair in permutations(code[:, has_two_sides(code)], 2))
