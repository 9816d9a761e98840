"""The optimist: the two items that could most plausibly be best meet. See docs/methods.md."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from annotated_types import Gt, Le

from parwis._util.arrays import Flags, Floats, Ints
from parwis.arena import Arena, Standing, remaining
from parwis.jit import compiled
from parwis.learners import tournament
from parwis.learners.belief import Belief, new_belief, refit, update
from parwis.learners.choice import kth_highest
from parwis.learners.play import play_with
from parwis.parameters import Positive, Probability, Spread

STAGES = 24
"""Optimism falls in this many steps. Within one, an answer moves only its two items in the tree."""
ENDS_AT, OPTIMISM, KTH_MEAN = range(3)
REFIT_PASSES = 4
INFORMATION = 0.2
"""About what one answer adds to an item's precision."""

Optimism = Annotated[float, Gt(0), Le(100)]
Share = Annotated[float, Gt(0), Le(1)]


class State(NamedTuple):
    belief: Belief
    active: Flags
    tree: Ints
    stage: Floats  # ENDS_AT, OPTIMISM and KTH_MEAN of the current stage
    k: int
    optimism: float
    taper: float
    bend: float
    final_prior: float
    doubt: float


@compiled
def optimist(
    arena: Arena,
    rng: np.random.Generator,
    prior: Spread,
    optimism: Optimism,
    per_size: Positive,
    per_budget: Positive,
    taper: Share,
    bend: Positive,
    final_prior: Spread,
    doubt: Probability,
) -> Standing:
    active, nothing_out = np.ones(arena.n, np.bool_), np.empty((0, 2), np.int64)
    settings = prior, optimism, per_size, per_budget, taper, bend, final_prior, doubt
    state = start(active, remaining(arena), arena.k, *settings)
    _play(state, arena, rng, nothing_out)
    return standing(state)


@compiled
def start(
    active: Flags,
    budget: int,
    k: int,
    prior: float,
    optimism: float,
    per_size: float,
    per_budget: float,
    taper: float,
    bend: float,
    final_prior: float,
    doubt: float,
) -> State:
    """Begin with no answers. The items come in random order."""
    n = len(active)
    # Each doubling of the size or the budget scales the optimism, within the range that was tuned.
    optimism *= per_size ** math.log2(min(n, 150) / 30)
    optimism *= per_budget ** math.log2(min(max(budget / n, 2), 5) / 3)
    belief, tree = new_belief(n, budget, prior), np.zeros(2 * n, np.int64)
    return State(
        belief, active, tree, np.full(3, np.inf), k, optimism, taper, bend, final_prior, doubt
    )


@compiled(allocates=False)
def propose(state: State, rng: np.random.Generator, left: int, out: Ints) -> tuple[int, int]:
    """Choose the next pair, with `left` comparisons to go and the pairs in `out` unanswered."""
    if left <= state.stage[ENDS_AT]:
        _enter_stage(state, left)
    if len(out):
        return _propose_around(state, out)
    first = tournament.best(state.tree)
    return first, tournament.best_other(state.tree, first)


@compiled(allocates=False)
def observe(state: State, a: int, b: int, outcome: float) -> None:
    """Take in that a scored `outcome` against b: 1, ½ or 0."""
    update(state.belief, a, b, outcome)
    tournament.assign(state.tree, a, _index(state, a, state.belief.variance[a]))
    tournament.assign(state.tree, b, _index(state, b, state.belief.variance[b]))


_play = play_with(propose, observe)


@compiled
def standing(state: State) -> Standing:
    return refit(state.belief, state.final_prior, REFIT_PASSES, state.doubt)


@compiled(allocates=False)
def _index(state: State, item: int, variance: float) -> float:
    mean, optimism, cut = state.belief.mean[item], state.stage[OPTIMISM], state.stage[KTH_MEAN]
    # An item far above the k-th place is as settled as one far below it.
    mean = min(mean, 2.0 * cut - mean)
    # Bending the mean lets a clear leader rest, and gives up on a clear loser sooner.
    stretch = 1.0 + state.bend * abs(mean)
    bent = min(mean / stretch, mean * stretch)
    return bent + optimism * math.sqrt(variance) if state.active[item] else -tournament.LIMIT


@compiled(allocates=False, inline=False)
def _enter_stage(state: State, left: int) -> None:
    belief, n = state.belief, len(state.active)
    budget = len(belief.outcomes)
    stages_left = (left * STAGES + budget - 1) // budget
    optimism = state.optimism * min(1.0, (stages_left - 0.5) / STAGES / state.taper)
    state.stage[ENDS_AT] = (stages_left - 1) * budget // STAGES
    if optimism == state.stage[OPTIMISM] and state.k == 1:
        return
    state.stage[OPTIMISM] = optimism
    if state.k > 1:
        state.stage[KTH_MEAN] = kth_highest(belief.mean, state.k)
    leaves = state.tree[n:]
    for item in range(n):
        leaves[item] = tournament.entry(item, _index(state, item, belief.variance[item]))
    tournament.rebuild(state.tree)


@compiled(allocates=False, inline=False)
def _propose_around(state: State, out: Ints) -> tuple[int, int]:
    """Treat each pair that is out as answered as expected, and do not ask it again."""
    tree, variance = state.tree, state.belief.variance
    for end in range(2 * len(out)):
        item = out[end // 2, end % 2]
        precision = 1.0 / variance[item]
        for pair in range(len(out)):
            precision += INFORMATION * (out[pair, 0] == item or out[pair, 1] == item)
        tournament.assign(tree, item, _index(state, item, 1.0 / precision))
    first = tournament.best(tree)
    for pair in range(len(out)):
        if out[pair, 0] == first or out[pair, 1] == first:
            tournament.assign(tree, out[pair, 0] + out[pair, 1] - first, 1.0 - tournament.LIMIT)
    second = tournament.best_other(tree, first)
    for end in range(2 * len(out)):
        item = out[end // 2, end % 2]
        tournament.assign(tree, item, _index(state, item, variance[item]))
    return first, second
