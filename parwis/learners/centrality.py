"""Rank Centrality (Negahban, Oh & Shah 2017), kept up to date one answer at a time.

A chain moves from i to j at rate R[i, j], the share of their comparisons that j won. A phantom item
joins all others at rate ½. With its mass fixed at 1, the scores π solve
(diag(R·1) − Rᵀ + I/2) π = ½, and an answer changes that matrix by rank one.
"""

from typing import NamedTuple

import numpy as np

from parwis._util.arrays import Floats
from parwis.jit import compiled
from parwis.learners.dense_inverse import Inverse, new_inverse, update
from parwis.learners.pair_counts import PairCounts, count_answer, new_pair_counts, side_of
from parwis.learners.sparse_solver import Solver, new_solver, solve


class Chain(NamedTuple):
    scores: Floats
    counts: PairCounts
    inverse: Inverse  # empty in the sparse form
    solver: Solver  # empty in the dense form


@compiled
def new_chain(n: int, answers: int, dense: bool) -> Chain:
    counts = new_pair_counts(n, answers)
    solver = new_solver(0 if dense else n, 0 if dense else len(counts.wins))
    return Chain(np.ones(n), counts, new_inverse(n if dense else 0), solver)


@compiled(allocates=False)
def rate_changes(won: float, lost: float, outcome: float) -> tuple[float, float]:
    """How R[a, b] and R[b, a] move when a, with this record against b, scores `outcome`."""
    before = won + lost
    if before == 0.0:
        return 1.0 - outcome, outcome
    back = (outcome * before - won) / (before * (before + 1.0))
    return -back, back


@compiled(allocates=False)
def add_answer(chain: Chain, a: int, b: int, outcome: float) -> int:
    """Take in that a scored `outcome` against b, and give a's side of the pair."""
    side, wins = side_of(chain.counts, a, b), chain.counts.wins
    away, back = rate_changes(wins[side], wins[side ^ 1], outcome)
    if away != 0.0 or back != 0.0:
        if len(chain.inverse.place):
            update(chain.inverse, chain.counts, chain.scores, a, b, away, back)
        else:
            chain.solver.stale[0] = True
    count_answer(chain.counts, side, outcome)
    return side


@compiled(allocates=False)
def refresh(chain: Chain) -> None:
    """Call before reading π. The sparse form solves only here, so a replayed log costs nothing."""
    if chain.solver.stale[0]:
        counts = chain.counts
        solve(chain.solver, counts.rival[: counts.sides[0]], counts.wins, chain.scores)
