"""PARWiS (Sheth & Rajkumar 2021): the leader meets whoever would disrupt the scores most."""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from parwis.arena import Arena, Standing, compare, remaining
from parwis.arrays import Flags, Floats, Ints
from parwis.choice import argmax, kth_highest, margin
from parwis.jit import compiled
from parwis.learners.centrality import NONE, Chain, add_answer, new_chain, rate_changes, step_length

DENSE_UP_TO = 1000


class Measure(IntEnum):
    MARKOV = 0
    LEAST_SQUARES = 1
    EXACT = 2
    LOG_LIKELIHOOD = 3
    RANDOM_V_TOP = 4
    RANDOM = 5


class State(NamedTuple):
    chain: Chain
    measure: Measure
    k: int
    barred: Floats  # −∞ for a withdrawn item, else 0
    king: Ints  # of Phase 1
    newcomer: Ints  # no item before this one is waiting for its first comparison
    values: Floats


@compiled
def parwis(arena: Arena, rng: np.random.Generator, measure: Measure) -> Standing:
    if remaining(arena) < arena.n - 1:
        raise ValueError("parwis needs n − 1 comparisons to see every item")
    state = start(np.ones(arena.n, np.bool_), remaining(arena), arena.k, measure)
    nothing_out = np.empty((0, 2), np.int64)
    while remaining(arena):
        a, b = propose(state, rng, remaining(arena), nothing_out)
        observe(state, a, b, compare(arena, a, b))
    return standing(state)


@compiled
def start(active: Flags, budget: int, k: int, measure: Measure) -> State:
    """Begin with no answers. The items come in random order."""
    n = len(active)
    barred = np.zeros(n)
    for i in range(n):
        if not active[i]:
            barred[i] = -np.inf
    chain = new_chain(n, budget, n <= DENSE_UP_TO or measure == Measure.EXACT)
    return State(chain, measure, k, barred, np.full(1, NONE), np.zeros(1, np.int64), np.empty(n))


@compiled(allocates=False)
def propose(state: State, rng: np.random.Generator, left: int, out: Ints) -> tuple[int, int]:
    """Choose the next pair, avoiding those still out. The budget left makes no difference."""
    n, scores, values = len(state.barred), state.chain.scores, state.values
    newcomer = _next_newcomer(state, state.newcomer[0], out)
    king = int(state.king[0])
    if newcomer < n and king != NONE:
        return king, newcomer
    second = _next_newcomer(state, newcomer + 1, out)
    if second < n:
        return newcomer, second

    for j in range(n):
        values[j] = scores[j] + state.barred[j]
    cut = np.inf
    if state.measure == Measure.RANDOM:
        leader = argmax(rng, state.barred)
    else:
        if state.k > 1:
            # The last of the top k defends its place against those outside.
            cut = kth_highest(values, state.k)
            cut += margin(cut)
            for j in range(n):
                if values[j] > cut:
                    values[j] = -np.inf
        leader = argmax(rng, values)

    _disruptions(state, leader)
    for j in range(n):
        values[j] = values[j] + state.barred[j] if scores[j] <= cut else state.barred[j] - 1.0
    for pair in range(len(out)):
        if out[pair, 0] == leader or out[pair, 1] == leader:
            rival = out[pair, 0] + out[pair, 1] - leader
            values[rival] = min(values[rival], 0.0) - 2.0
    values[leader] = -np.inf
    return leader, argmax(rng, values)


@compiled(allocates=False)
def observe(state: State, a: int, b: int, outcome: float) -> None:
    """Take in that a scored `outcome` against b: 1, ½ or 0."""
    add_answer(state.chain, a, b, outcome)
    winner, loser = (a, b) if outcome >= 0.5 else (b, a)
    dethroned = state.king[0] == NONE or (state.king[0] == loser and outcome != 0.5)
    if dethroned and state.barred[winner] == 0.0:
        state.king[0] = winner
    while state.newcomer[0] < len(state.barred) and not _is_new(state, state.newcomer[0]):
        state.newcomer[0] += 1


@compiled
def standing(state: State) -> Standing:
    return state.chain.scores


@compiled(allocates=False)
def _is_new(state: State, item: int) -> bool:
    return bool(state.chain.first_side[item] == NONE and state.barred[item] == 0.0)


@compiled(allocates=False)
def _next_newcomer(state: State, begin: int, out: Ints) -> int:
    for item in range(begin, len(state.barred)):
        waiting = _is_new(state, item)
        for pair in range(len(out)):
            waiting &= out[pair, 0] != item and out[pair, 1] != item
        if waiting:
            return item
    return len(state.barred)


@compiled(allocates=False)
def _disruptions(state: State, i: int) -> None:
    """Write d(j) for every j: first as if the pair had never met, then for those that have."""
    chain, values, scores = state.chain, state.values, state.chain.scores
    n, top = len(scores), scores[i]
    if state.measure == Measure.MARKOV:
        for j in range(n):
            values[j] = _markov(top, scores[j], 0.0, 0.0)
    elif state.measure == Measure.LEAST_SQUARES:
        for j in range(n):
            values[j] = math.log(2.0)  # what _least_squares gives, whatever the scores
    elif state.measure == Measure.EXACT:
        _column_distances(chain, i)
        for j in range(n):
            values[j] = _exact(chain, i, j, 0.0, 0.0)
    else:
        for j in range(n):
            values[j] = scores[j] if state.measure == Measure.LOG_LIKELIHOOD else 1.0
        return

    side = chain.first_side[i]
    while side != NONE:
        j, won, lost = chain.rival[side], chain.wins[side], chain.wins[side ^ 1]
        if state.measure == Measure.MARKOV:
            values[j] = _markov(top, scores[j], won, lost)
        elif state.measure == Measure.LEAST_SQUARES:
            values[j] = _least_squares(top, scores[j], won, lost)
        else:
            values[j] = _exact(chain, i, j, won, lost)
        side = chain.next_side[side]


@compiled(allocates=False)
def _markov(top: float, other: float, won: float, lost: float) -> float:
    met = won + lost
    return (top * (lost + 1.0) + other * (won + 1.0)) * (1.0 / ((met + 2.0) * (met + 3.0)))


@compiled(allocates=False)
def _least_squares(top: float, other: float, won: float, lost: float) -> float:
    moves = top * math.log1p(1.0 / (won + 1.0)) + other * math.log1p(1.0 / (lost + 1.0))
    return moves / (top + other)


@compiled(allocates=False)
def _column_distances(chain: Chain, i: int) -> None:
    """Write ‖G[:, i] − G[:, j]‖² for every j: either outcome moves π along that one vector."""
    g, squares = chain.inverse, chain.work[1]
    for j in range(len(g)):
        squares[j] = 0.0
    for r in range(len(g)):
        row, own = g[r], g[r, i]
        for j in range(len(g)):
            squares[j] += (own - row[j]) * (own - row[j])


@compiled(allocates=False)
def _exact(chain: Chain, i: int, j: int, won: float, lost: float) -> float:
    top, other = chain.scores[i], chain.scores[j]
    away, back = rate_changes(won, lost, 1.0)
    after_win = abs(step_length(chain, i, j, away, back)[1])
    away, back = rate_changes(won, lost, 0.0)
    after_loss = abs(step_length(chain, i, j, away, back)[1])
    expected = (top * after_win + other * after_loss) / (top + other)
    return float(math.sqrt(chain.work[1, j]) * expected)
