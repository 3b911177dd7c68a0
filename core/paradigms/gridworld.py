"""A grid world, Q-learning that explores it, and value iteration that solves it from the rules."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..chance import stream

FLOOR, WALL, START, TREASURE, COIN, PIT = ".#STcx"
REWARDS = {TREASURE: 10.0, COIN: 2.0, PIT: -10.0}
MOVES = ((-1, 0), (0, 1), (1, 0), (0, -1))
MAX_STEPS = 100
TIE = 1e-9


@dataclass(frozen=True)
class World:
    """Rows of cells, top first; a state is a cell's place in reading order.

    Entering a cell of `REWARDS` pays and ends the episode. Walking into a wall or the edge goes nowhere.
    """

    rows: tuple[str, ...]

    @cached_property
    def cells(self) -> str:
        return "".join(self.rows)

    @property
    def start(self) -> int:
        return self.cells.index(START)

    @cached_property
    def rewards(self) -> Floats:
        return np.array([REWARDS.get(cell, 0.0) for cell in self.cells])

    @cached_property
    def open(self) -> Bools:
        """The states in which there is a move to choose."""
        return np.array([cell in (FLOOR, START) for cell in self.cells])

    @cached_property
    def successors(self) -> Ints:
        """The state that each move (up, right, down, left) leads to from each state."""
        height, width = len(self.rows), len(self.rows[0])

        def after(row: int, column: int, down: int, right: int) -> int:
            r, c = row + down, column + right
            free = 0 <= r < height and 0 <= c < width and self.rows[r][c] != WALL
            return r * width + c if free else row * width + column

        return np.array([[after(r, c, *move) for move in MOVES] for r, c in np.ndindex(height, width)])

    def reaches(self, kind: str) -> bool:
        """Whether some walk from the start ends on a cell of this kind.

        >>> World(("S.T",)).reaches("T"), World(("S#T",)).reaches("T"), World(("ScT",)).reaches("T")
        (True, False, False)
        """
        met = np.arange(len(self.cells)) == self.start
        for _ in self.cells:
            met[self.successors[met & self.open]] = True
        return any(self.cells[state] == kind for state in np.flatnonzero(met))


@dataclass(frozen=True)
class Training:
    """`q[e]` is the table after e episodes, and `paths[e]` the states that episode e + 1 walked through."""

    q: Floats
    paths: list[list[int]]


def q_learning(
    world: World, *, episodes: int, epsilon: float, rate: float, gamma: float, seed: int
) -> Training:
    """Q(s, a) ← Q(s, a) + rate · (r + γ max Q(s′, ·) − Q(s, a)), moving at random with chance ε."""
    # Each step depends on the last, and plain lists are several times quicker than arrays one item at a time.
    successors, rewards, is_open = world.successors.tolist(), world.rewards.tolist(), world.open.tolist()
    q = [[0.0] * len(MOVES) for _ in successors]
    history = np.zeros((episodes + 1, len(q), len(MOVES)))
    dice = stream(seed, "moves").random((episodes, 2, MAX_STEPS))
    actions, paths = range(len(MOVES)), []
    for episode in range(episodes):
        state = world.start
        path = [state]
        for explore, pick in zip(*dice[episode].tolist(), strict=True):
            values = q[state]
            best = max(values)
            options = actions if explore < epsilon else [a for a in actions if values[a] == best]
            action = options[int(pick * len(options))]
            state = successors[state][action]
            values[action] += rate * (rewards[state] + gamma * max(q[state]) - values[action])
            path.append(state)
            if not is_open[state]:
                break
        history[episode + 1] = history[episode]
        for visited in set(path):
            history[episode + 1, visited] = q[visited]
        paths.append(path)
    return Training(history, paths)


def value_iteration(world: World, gamma: float) -> Floats:
    """The optimal Q, from repeating Q(s, a) = r + γ max Q(s′, ·) with the rules known."""
    q = np.zeros(world.successors.shape)
    # Only the last step pays and no best route revisits a state, so one sweep per state is enough.
    for _ in world.cells:
        q = (world.rewards + gamma * q.max(axis=1))[world.successors] * world.open[:, None]
    return q


def greedy_routes(world: World, q: Floats) -> Ints:
    """For each table in q, the states met by always taking the best-looking move. The last state repeats.

    A route stops where no move is known to pay, as a choice there would be a guess.
    """
    tables = np.arange(len(q))
    known = q.max(axis=2) > 0
    moves = q.argmax(axis=2)
    route = [np.full(len(q), world.start)]
    for _ in range(world.open.sum()):
        state = route[-1]
        route.append(np.where(known[tables, state], world.successors[state, moves[tables, state]], state))
    return np.stack(route, axis=1)


def discounted_return(world: World, path: list[int], gamma: float) -> float:
    """r₁ + γ r₂ + γ² r₃ + …, of which only the step that ends the episode pays."""
    return float(world.rewards[path[-1]] * gamma ** (path.index(path[-1]) - 1))


def optimal_moves(q: Floats, optimal_q: Floats) -> Bools:
    """By state: is every move that q likes best also optimal?"""
    liked = q == q.max(axis=1, keepdims=True)
    optimal = optimal_q >= optimal_q.max(axis=1, keepdims=True) * (1 - TIE)
    return (optimal | ~liked).all(axis=1)
