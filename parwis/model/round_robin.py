"""Who would win a round robin, if each pair's verdict is itself a draw about the true scores."""

import math

import numpy as np

from parwis._util.arrays import Flags, Floats, Ints
from parwis.jit import compiled
from parwis.model.correlation import next_chance

CONTENDERS = 40
"""Beyond the k wanted. An item further down a draw's order is taken not to win its round robin."""


def count_places(draws: Floats, wins: Floats, correlation: float, k: int, seed: int) -> Floats:
    """Count how often each item comes first, and how often within the first k.

    A row of `draws` holds log scores, and the second half mirrors the first. `wins[i, j]` counts
    the answers so far. It is quickest with the strongest items first.
    """
    contenders = min(k + CONTENDERS, len(wins))
    strengths = np.exp((draws / np.float32(math.sqrt(correlation))).clip(-80, 80))
    bars = np.partition(draws, -contenders)[:, -contenders].copy()
    of_draws = draws, strengths, bars, draws.argmax(axis=1)
    return _count_places(*of_draws, wins, wins + wins.T > 0, correlation, k, seed)


@compiled
def _count_places(
    draws: Floats,
    strengths: Floats,
    bars: Floats,
    strongest: Ints,
    wins: Floats,
    have_met: Flags,
    correlation: float,
    k: int,
    seed: int,
) -> Floats:
    n, half = len(wins), len(draws) // 2
    places, leaders, losses = np.zeros((2, n)), np.zeros(k, np.int64), np.empty(k)
    for row in range(len(draws)):
        logs, strength, luck = draws[row], strengths[row], (seed + row % half) * n * n
        losses.fill(np.inf)
        # The strongest goes first, as few others then need a full count.
        for turn in range(n + 1):
            item = turn - 1 if turn else strongest[row]
            if logs[item] < bars[row] or (turn and item == strongest[row]):
                continue
            own, lost = strength[item], -1e-6 * logs[item]  # of equals, the stronger
            for rival in range(n):
                draw = _uniform(luck + min(item, rival) * n + max(item, rival))
                draw = 1 - draw if (rival < item) == (row >= half) else draw
                if have_met[np.uint64(item), rival]:
                    lost += _verdict(logs, wins, correlation, rival, item, draw)
                elif rival != item:
                    lost += draw * (strength[rival] + own) < strength[rival]
                if lost >= losses[k - 1]:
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
def _verdict(logs: Floats, wins: Floats, correlation: float, a: int, b: int, draw: float) -> float:
    """What a scores against b, whom it has met, once all of the pair's answers are in."""
    met = wins[a, b] + wins[b, a]
    if correlation == 1.0:
        return 0.5 + 0.5 * float(np.sign(wins[a, b] - wins[b, a]))
    chance = next_chance(1 / (1 + math.exp(logs[b] - logs[a])), wins[a, b], met, correlation)
    # The pair's own chance scatters about that, and less so with each answer.
    sharpness = math.sqrt((1 + correlation * met) / correlation)
    return 1.0 if draw * (1 + (1 / chance - 1) ** sharpness) < 1 else 0.0


@compiled(allocates=False)
def _uniform(counter: int) -> float:
    """SplitMix64 (Steele, Lea & Flood 2014), so that both items of a pair get the same draw."""
    bits = np.uint64(counter + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float(np.int64(bits >> np.uint64(11))) / 2.0**53
