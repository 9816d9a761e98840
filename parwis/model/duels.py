"""A long duel counts for more than the fit, which favours whoever crushes the weak.

Pairs that have met come as two sides, e and e ^ 1. Side e has `wins[e]` against `rival[e]`.
"""

import math

from parwis._util.arrays import Floats, Ints
from parwis.jit import compiled

FIT_WEIGHT = 8.0
"""In the belief about one pair, the fit counts for this many of its answers."""
PLAINLY_AHEAD, MAY_BEAT_ALL, MORE_BEATEN = 0.9, 0.2, 0.6


@compiled(allocates=False, inline=False)
def challenger(logs: Floats, leader: int, rival: Ints, wins: Floats) -> tuple[int, float]:
    """Give the item that takes the leader's place, with its chance to beat all; or the leader.

    It has plainly beaten the leader, and it may well beat all items, or else beats more of them.
    """
    best, most, its_chance = leader, 0.0, 0.0
    for side in range(len(rival)):
        item = int(rival[side ^ 1])
        if rival[side] != leader or wins[side] <= wins[side ^ 1]:
            continue
        if _ahead(logs[item] - logs[leader], wins[side], wins[side ^ 1]) > PLAINLY_AHEAD:
            beaten, chance = _round_robin(logs, item, rival, wins)
            lead = beaten - _round_robin(logs, leader, rival, wins)[0]
            if (chance > MAY_BEAT_ALL or lead > MORE_BEATEN) and beaten > most:
                best, most, its_chance = item, beaten, chance
    return best, its_chance


@compiled(allocates=False, inline=False)
def _round_robin(logs: Floats, item: int, rival: Ints, wins: Floats) -> tuple[float, float]:
    """Give how many items this one is expected to beat, and its chance to beat them all."""
    beaten = log_chance = 0.0
    for other in range(len(logs)):
        if other != item:
            by_fit = _ahead(logs[item] - logs[other], 0.0, 0.0)
            beaten += by_fit
            log_chance += math.log(by_fit)
    for side in range(len(rival)):
        if rival[side ^ 1] == item:
            gap = logs[item] - logs[rival[side]]
            by_fit, by_record = _ahead(gap, 0.0, 0.0), _ahead(gap, wins[side], wins[side ^ 1])
            beaten += by_record - by_fit
            log_chance += math.log(by_record / by_fit)
    return beaten, math.exp(log_chance)


@compiled(allocates=False)
def _ahead(gap: float, wins: float, losses: float) -> float:
    """The probability that a pair's chance is over ½, by a normal curve in place of its beta."""
    lead = FIT_WEIGHT * math.tanh(gap / 2) + wins - losses
    return max(1e-300, math.erfc(-lead / math.sqrt(2 * (FIT_WEIGHT + wins + losses - 0.5))) / 2)
