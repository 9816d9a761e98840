"""Who would win a round robin, if each pair's verdict is itself a draw about the true scores."""

import math

import numpy as np

from parwis._util.arrays import Floats, Ints
from parwis.jit import compiled
from parwis.model.correlation import next_chance

CONTENDERS = 40
"""Beyond the k wanted. An item further down a draw's order is taken not to win its round robin."""


@compiled
def count_places(
    draws: Floats, orders: Ints, wins: Floats, correlation: float, k: int, seed: int
) -> Floats:
    """Count how often each item comes first, and how often within the first k.

    A row of `draws` holds log scores, and its row of `orders` the items in the running, strongest
    first. The second half mirrors the first. `wins[i, j]` counts the answers so far.
    """
    places, half = np.zeros((2, len(wins))), len(draws) // 2
    leaders, losses = np.zeros(k, np.int64), np.empty(k)
    for row in range(len(draws)):
        luck = (seed + row % half) * len(wins) ** 2, row >= half
        losses.fill(np.inf)
        for item in orders[row, : k + CONTENDERS]:
            lost = 0.0
            for rival in orders[row]:
                if rival != item:
                    lost += _verdict(draws[row], wins, correlation, rival, item, *luck)
                if lost >= losses[-1]:
                    break
            place = k
            while place > 0 and lost < losses[place - 1]:
                place -= 1
                if place + 1 < k:
                    leaders[place + 1], losses[place + 1] = leaders[place], losses[place]
                leaders[place], losses[place] = item, lost
        places[0, leaders[0]] += 1
        for item in leaders:
            places[1, item] += 1
    return places


@compiled(allocates=False)
def _verdict(
    logs: Floats, wins: Floats, correlation: float, a: int, b: int, seed: int, mirrored: bool
) -> float:
    """What a scores against b once all of the pair's answers are in."""
    met = wins[a, b] + wins[b, a]
    if correlation == 1.0 and met:
        return 0.5 + 0.5 * float(np.sign(wins[a, b] - wins[b, a]))
    log_odds = logs[a] - logs[b]
    if met:
        chance = next_chance(1 / (1 + math.exp(-log_odds)), wins[a, b], met, correlation)
        log_odds = math.log(chance) - math.log1p(-chance)
    # The pair's own chance scatters about that, and less so with each answer.
    scatter = math.sqrt(correlation / (1 + correlation * met))
    draw = _uniform(seed + min(a, b) * len(logs) + max(a, b))
    if (a < b) == mirrored:
        draw = 1 - draw
    return 1.0 if draw * (1 + math.exp(-log_odds / scatter)) < 1 else 0.0


@compiled(allocates=False)
def _uniform(counter: int) -> float:
    """SplitMix64 (Steele, Lea & Flood 2014), so that both items of a pair get the same draw."""
    bits = np.uint64(counter + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float(bits >> np.uint64(11)) / 2.0**53
