"""Rank Centrality (Negahban, Oh & Shah 2017), kept up to date one answer at a time.

A chain moves from i to j at rate R[i, j], the share of their comparisons that j won. A phantom item
joins all others at rate ½. With its mass fixed at 1, the scores π solve
(diag(R·1) − Rᵀ + I/2) π = ½, and an answer changes that matrix by rank one.
"""

from typing import NamedTuple

import numpy as np

from parwis.arrays import Floats, Ints
from parwis.jit import compiled

NONE = -1
NEGLIGIBLE = 1e-11
"""Flow left unpassed at an item. It is carried over to later answers, so errors do not add up."""


class Chain(NamedTuple):
    """Each pair that has met holds two sides, e and e ^ 1, one for each of its items."""

    scores: Floats
    first_side: Ints  # the head of each item's linked list of sides
    next_side: Ints
    rival: Ints
    wins: Floats  # of the side's own item over its rival
    rate: Floats  # from the side's own item to its rival
    exit_rate: Floats
    sides: Ints  # how many are in use
    inverse: Floats  # of the matrix above; empty in the sparse form
    work: Floats
    queue: Ints


@compiled
def new_chain(n: int, answers: int, dense: bool) -> Chain:
    sides = 2 * min(answers, n * (n - 1) // 2)
    inverse = np.zeros((n, n) if dense else (0, 0))
    for i in range(len(inverse)):
        inverse[i, i] = 2.0
    return Chain(
        np.ones(n),
        np.full(n, NONE),
        np.empty(sides, np.int64),
        np.empty(sides, np.int64),
        np.empty(sides),
        np.empty(sides),
        np.full(n, 0.5),
        np.zeros(1, np.int64),
        inverse,
        np.zeros((2, n)),
        np.empty(n, np.int64),
    )


@compiled(allocates=False)
def rate_changes(won: float, lost: float, outcome: float) -> tuple[float, float]:
    """How R[a, b] and R[b, a] move when a, with this record against b, scores `outcome`."""
    before = won + lost
    away, back = (lost + 1.0 - outcome) / (before + 1.0), (won + outcome) / (before + 1.0)
    return (away - lost / before, back - won / before) if before else (away, back)


@compiled(allocates=False)
def add_answer(chain: Chain, a: int, b: int, outcome: float) -> None:
    side = _side(chain, a, b)
    away, back = rate_changes(chain.wins[side], chain.wins[side ^ 1], outcome)
    chain.wins[side] += outcome
    chain.wins[side ^ 1] += 1.0 - outcome
    if away == 0.0 and back == 0.0:
        return
    if len(chain.inverse):
        _update_inverse(chain, a, b, away, back)
    else:
        chain.rate[side] += away
        chain.rate[side ^ 1] += back
        chain.exit_rate[a] += away
        chain.exit_rate[b] += back
        _push_change(chain, a, b, away * chain.scores[a] - back * chain.scores[b])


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
        chain.rival[new], chain.wins[new], chain.rate[new] = rival, 0.0, 0.0
        chain.next_side[new], chain.first_side[item] = chain.first_side[item], new
    return int(side)


@compiled(allocates=False)
def step_length(chain: Chain, a: int, b: int, away: float, back: float) -> tuple[float, float]:
    """Sherman–Morrison: the inverse's factor, and how far π moves along G[:, b] − G[:, a]."""
    g = chain.inverse
    factor = 1.0 / (1.0 + away * (g[a, a] - g[a, b]) - back * (g[b, a] - g[b, b]))
    return factor, factor * (away * chain.scores[a] - back * chain.scores[b])


@compiled(allocates=False)
def _update_inverse(chain: Chain, a: int, b: int, away: float, back: float) -> None:
    g, scores, v = chain.inverse, chain.scores, chain.work[0]
    n = len(scores)
    factor, length = step_length(chain, a, b, away, back)
    for j in range(n):
        v[j] = factor * (away * g[a, j] - back * g[b, j])
    for i in range(n):
        u = g[i, a] - g[i, b]
        # Exactly 0 wherever no mass can flow from a or b, which is most rows.
        if u != 0.0:
            scores[i] -= u * length
            row = g[i]
            for j in range(n):
                row[j] -= u * v[j]


@compiled(allocates=False)
def _push_change(chain: Chain, a: int, b: int, flow: float) -> None:
    """Correct π without the inverse: pass the new flow from a to b on until it has drained away."""
    residual, waiting, queue = chain.work[0], chain.work[1], chain.queue
    n, head, size = len(queue), 0, 2
    residual[a] -= flow
    residual[b] += flow
    queue[0], queue[1] = a, b
    waiting[a] = waiting[b] = 1.0
    while size:
        i = queue[head]
        head, size = head + 1 if head + 1 < n else 0, size - 1
        change = residual[i] / chain.exit_rate[i]
        chain.scores[i] += change
        residual[i] = waiting[i] = 0.0
        side = chain.first_side[i]
        while side != NONE:
            j = chain.rival[side]
            residual[j] += change * chain.rate[side]
            if waiting[j] == 0.0 and abs(residual[j]) > NEGLIGIBLE:
                tail = head + size
                queue[tail if tail < n else tail - n] = j
                waiting[j], size = 1.0, size + 1
            side = chain.next_side[side]
