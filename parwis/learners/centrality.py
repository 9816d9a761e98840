"""Rank Centrality (Negahban, Oh & Shah 2017), kept up to date one answer at a time.

A chain moves from i to j at rate R[i, j], the share of their comparisons that j won. A phantom item
joins all others at rate ½. With its mass fixed at 1, the scores π solve
(diag(R·1) − Rᵀ + I/2) π = ½, and an answer changes that matrix by rank one.
"""

from typing import NamedTuple

import numpy as np

from parwis.arrays import Floats, Ints
from parwis.jit import compiled
from parwis.learners.dense_inverse import NONE, Inverse, new_inverse, update
from parwis.learners.sparse_solver import Solver, new_solver, solve


class Chain(NamedTuple):
    """Each pair that has met holds two sides, e and e ^ 1, one for each of its items."""

    scores: Floats
    first_side: Ints  # the head of each item's linked list of sides
    next_side: Ints
    rival: Ints
    wins: Floats  # of the side's own item over its rival
    sides: Ints  # how many are in use
    inverse: Inverse  # empty in the sparse form
    solver: Solver  # empty in the dense form


@compiled
def new_chain(n: int, answers: int, dense: bool) -> Chain:
    sides = 2 * min(answers, n * (n - 1) // 2)
    return Chain(
        np.ones(n),
        np.full(n, NONE),
        np.empty(sides, np.int64),
        np.empty(sides, np.int64),
        np.empty(sides),
        np.zeros(1, np.int64),
        new_inverse(n * dense),
        new_solver(n * (not dense), sides * (not dense)),
    )


@compiled(allocates=False)
def rate_changes(won: float, lost: float, outcome: float) -> tuple[float, float]:
    """How R[a, b] and R[b, a] move when a, with this record against b, scores `outcome`."""
    before = won + lost
    if before == 0.0:
        return 1.0 - outcome, outcome
    back = (outcome * before - won) / (before * (before + 1.0))
    return -back, back


@compiled(allocates=False)
def add_answer(chain: Chain, a: int, b: int, outcome: float) -> None:
    side = _side(chain, a, b)
    away, back = rate_changes(chain.wins[side], chain.wins[side ^ 1], outcome)
    chain.wins[side] += outcome
    chain.wins[side ^ 1] += 1.0 - outcome
    if away != 0.0 or back != 0.0:
        if len(chain.inverse.place):
            update(chain.inverse, chain.scores, a, b, away, back)
        else:
            chain.solver.stale[0] = True


@compiled(allocates=False)
def refresh(chain: Chain) -> None:
    """Call before reading π. The sparse form solves only here, so a replayed log costs nothing."""
    if chain.solver.stale[0]:
        solve(chain.solver, chain.rival[: chain.sides[0]], chain.wins, chain.scores)


@compiled(allocates=False)
def _side(chain: Chain, a: int, b: int) -> int:
    """Find a's side of the pair, adding the pair if it is new."""
    side = chain.first_side[b]  # b is the challenger, whose list is the shorter
    while side != NONE:
        if chain.rival[side] == a:
            return int(side ^ 1)
        side = chain.next_side[side]
    side = chain.sides[0]
    chain.sides[0] += 2
    for new, item, rival in ((side, a, b), (side + 1, b, a)):
        chain.rival[new], chain.wins[new] = rival, 0.0
        chain.next_side[new], chain.first_side[item] = chain.first_side[item], new
    return int(side)
