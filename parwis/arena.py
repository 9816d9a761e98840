"""The arena answers an algorithm's comparisons, counts them and enforces the budget."""

import math
from typing import NamedTuple

from parwis._util.arrays import Floats, Ints
from parwis.jit import compiled
from parwis.parameters import Probability

Standing = Floats
"""One number for each item; higher is better."""


class Faults(NamedTuple):
    """The share of a judge's answers that each fault spoils, and whether it repeats itself."""

    error: Probability = 0.0  # decided by a coin
    first: Probability = 0.0  # given to whichever item was named first
    tie: Probability = 0.0  # called a tie
    fixed: bool = False  # every pair keeps its first answer, so the faults above are kept too


class Hidden(NamedTuple):
    """What stands behind the arena. Algorithms must not look."""

    scores: Floats
    matrix: Floats  # win probabilities, with NaN for a tie; empty when the scores decide
    identity: Ints  # the true item behind each number, shuffled in every run
    draws: Floats  # one uniform number for each comparison
    spent: Ints
    asked: Ints  # for each comparison, its two items and twice its outcome
    judge: Faults


class Arena(NamedTuple):
    """Items 0 … n − 1 in random order, of which the best k are wanted."""

    n: int
    k: int
    hidden: Hidden


@compiled(allocates=False)
def remaining(arena: Arena) -> int:
    """Count the comparisons that the budget still allows."""
    return len(arena.hidden.draws) - int(arena.hidden.spent[0])


@compiled(allocates=False)
def true_chance(hidden: Hidden, i: int, j: int) -> float:
    if len(hidden.matrix):
        return float(hidden.matrix[i, j])
    return float(hidden.scores[i] / (hidden.scores[i] + hidden.scores[j]))


@compiled(allocates=False)
def compare(arena: Arena, a: int, b: int) -> float:
    """Spend one comparison: 1 if a wins, 0 if b wins, ½ for a tie."""
    if not (0 <= a < arena.n and 0 <= b < arena.n):
        raise ValueError("the algorithm named an item outside 0 … n − 1")
    if a == b:
        raise ValueError("the algorithm compared an item with itself")
    if remaining(arena) == 0:
        raise ValueError("the algorithm asked for a comparison past its budget")
    hidden = arena.hidden
    turn = hidden.spent[0]
    outcome = _answer(hidden, hidden.identity[a], hidden.identity[b], hidden.draws[turn])
    hidden.asked[turn, 0], hidden.asked[turn, 1], hidden.asked[turn, 2] = a, b, int(2 * outcome)
    hidden.spent[0] += 1
    return outcome


@compiled(allocates=False)
def _answer(hidden: Hidden, i: int, j: int, draw: float) -> float:
    judge = hidden.judge
    if draw < judge.tie:
        return 0.5
    chance = true_chance(hidden, i, j)
    if math.isnan(chance):
        return 0.5
    chance += judge.error * (0.5 - chance)
    chance += judge.first * (1.0 - chance)
    return 1.0 if draw < judge.tie + (1.0 - judge.tie) * chance else 0.0


@compiled(allocates=False)
def beats(arena: Arena, a: int, b: int) -> bool:
    """Spend one comparison and say whether a won. A coin settles a tie."""
    outcome = compare(arena, a, b)
    if outcome == 0.5:
        # The draw is uniform on its side of the tie rate, so it serves as the coin too.
        draw, rate = arena.hidden.draws[arena.hidden.spent[0] - 1], arena.hidden.judge.tie
        return bool(draw < rate / 2 or draw >= (1.0 + rate) / 2)
    return outcome == 1.0
