"""The optimist: the two items that could most plausibly be best meet. See docs/methods.md."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from annotated_types import Ge, Gt, Le

from parwis._util.arrays import Flags, Floats, Ints
from parwis.arena import Arena, Standing, remaining
from parwis.jit import compiled
from parwis.learners import tournament
from parwis.learners.belief import Belief, new_belief, refit
from parwis.learners.choice import kth_highest
from parwis.learners.pair_counts import find_side, meetings
from parwis.learners.play import play_with
from parwis.learners.repeats import Repeats, new_repeats, update_with_repeats, weigh_log
from parwis.parameters import Positive, Probability, Spread

STAGES = 24
"""Optimism falls in this many steps. Within one, an answer moves only its two items in the tree."""
ENDS_AT, OPTIMISM, KTH_MEAN = range(3)
REFIT_PASSES = 4
INFORMATION = 0.2
"""About what one answer adds to an item's precision."""
MOST_PASSED = 32
"""How many rivals the first item may pass over for having met them. It bounds a step's time."""

Optimism = Annotated[float, Gt(0), Le(100)]
Share = Annotated[float, Gt(0), Le(1)]
Weight = Annotated[float, Ge(0), Le(100)]


class State(NamedTuple):
    belief: Belief
    repeats: Repeats
    novelty: Floats  # the variance if all answers were fresh, which falls even when they are not
    passed: Floats  # scratch space: items and their indices
    active: Flags
    tree: Ints
    stage: Floats  # ENDS_AT, OPTIMISM and KTH_MEAN of the current stage
    k: int
    optimism: float
    taper: float
    bend: float
    final_prior: float
    doubt: float
    fatigue: float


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
    panel: Weight = 0.0,
    fixed: Weight = 0.0,
    fatigue: Weight = 0.0,
) -> Standing:
    active, nothing_out = np.ones(arena.n, np.bool_), np.empty((0, 2), np.int64)
    settings = prior, optimism, per_size, per_budget, taper, bend, final_prior, doubt
    state = start(active, remaining(arena), arena.k, *settings, panel, fixed, fatigue)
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
    panel: float,
    fixed: float,
    fatigue: float,
) -> State:
    """Begin with no answers. The items come in random order."""
    n = len(active)
    # Each doubling of the size or the budget scales the optimism, within the range that was tuned.
    optimism *= per_size ** math.log2(min(n, 150) / 30)
    optimism *= per_budget ** math.log2(min(max(budget / n, 2), 5) / 3)
    belief, repeats = new_belief(n, budget, prior), new_repeats(n, budget, panel, fixed)
    novelty, passed = np.full(n, prior**2), np.empty((MOST_PASSED, 2))
    tree, stage = np.zeros(2 * n, np.int64), np.full(3, np.inf)
    settings = k, optimism, taper, bend, final_prior, doubt, fatigue
    return State(belief, repeats, novelty, passed, active, tree, stage, *settings)


@compiled(allocates=False)
def propose(state: State, rng: np.random.Generator, left: int, out: Ints) -> tuple[int, int]:
    """Choose the next pair, with `left` comparisons to go and the pairs in `out` unanswered."""
    if left <= state.stage[ENDS_AT]:
        _enter_stage(state, left)
    if len(out):
        return _propose_around(state, out)
    first = tournament.best(state.tree)
    return first, _rival(state, first)


@compiled(allocates=False)
def observe(state: State, a: int, b: int, outcome: float) -> None:
    """Take in that a scored `outcome` against b: 1, ½ or 0."""
    curvature = update_with_repeats(state.belief, state.repeats, a, b, outcome)
    for item in (int(a), int(b)):
        state.novelty[item] -= curvature * state.novelty[item] ** 2
        tournament.assign(state.tree, item, _index(state, item, state.novelty[item]))


_play = play_with(propose, observe)


@compiled
def standing(state: State) -> Standing:
    weigh_log(state.belief, state.repeats)
    return refit(state.belief, state.final_prior, REFIT_PASSES, state.doubt)


def priorities(state: State) -> Floats:
    """Which items to turn to when the proposed pair may not be asked."""
    return state.tree[len(state.active) :].astype(float)


@compiled(allocates=False)
def _rival(state: State, first: int) -> int:
    """The highest index, less a penalty for its meetings with `first`."""
    tree, counts, correlation = state.tree, state.repeats.counts, state.repeats.correlation[0]
    rival, highest, passed = first, -np.inf, 0
    for _ in range(MOST_PASSED):
        candidate = tournament.best_other(tree, first)
        index = tournament.value_of(tree, candidate)
        if index <= highest:
            break
        met = meetings(counts, find_side(counts, first, candidate))
        if met == 0.0:
            rival = candidate
            break
        lowered = index - state.fatigue * math.log1p(correlation * met)
        if lowered > highest:
            rival, highest = candidate, lowered
        state.passed[passed, 0], state.passed[passed, 1] = candidate, index
        tournament.assign(tree, candidate, -tournament.LIMIT)
        passed += 1
    for row in range(passed):
        tournament.assign(tree, int(state.passed[row, 0]), state.passed[row, 1])
    return rival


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
        leaves[item] = tournament.entry(item, _index(state, item, state.novelty[item]))
    tournament.rebuild(state.tree)


@compiled(allocates=False, inline=False)
def _propose_around(state: State, out: Ints) -> tuple[int, int]:
    """Treat each pair that is out as answered as expected, and do not ask it again."""
    tree, variance = state.tree, state.novelty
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
    second = _rival(state, first)
    for end in range(2 * len(out)):
        item = out[end // 2, end % 2]
        tournament.assign(tree, item, _index(state, item, variance[item]))
    return first, second
