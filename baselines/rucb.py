"""RUCB (Zoghi, Whiteson, Munos & de Rijke 2014): a plausible winner meets its toughest rival."""

import math

import numpy as np

from parwis._util.arrays import Floats
from parwis.arena import Arena, Standing, beats, remaining
from parwis.jit import compiled
from parwis.learners.choice import argmax, uniform
from parwis.parameters import Positive


@compiled
def rucb(arena: Arena, rng: np.random.Generator, alpha: Positive) -> Standing:
    n = arena.n
    wins, values = np.zeros((n, n), np.int32), np.empty(n)
    # U[c, j] ≥ ½ for every j exactly when α ln t reaches threshold[c], so no step scans all pairs.
    threshold = np.zeros(n)
    remembered = -1
    for t in range(1, remaining(arena) + 1):
        optimism = alpha * math.log(t)
        champion, remembered = _champion(rng, threshold, optimism, remembered, values)
        for d in range(n):
            met = wins[d, champion] + wins[champion, d]
            values[d] = wins[d, champion] / met + math.sqrt(optimism / met) if met else 1.0
        values[champion] = -np.inf
        rival = argmax(rng, values)
        winner, loser = (champion, rival) if beats(arena, champion, rival) else (rival, champion)
        wins[winner, loser] += 1
        for c in (winner, loser):
            threshold[c] = 0.0
            for j in range(n):
                deficit = wins[j, c] - wins[c, j]
                if deficit > 0:
                    threshold[c] = max(threshold[c], deficit**2 / (4 * (wins[j, c] + wins[c, j])))
    standing = np.zeros(n)
    for i in range(n):
        for j in range(n):
            standing[i] += wins[i, j] > wins[j, i]
    return standing


@compiled(allocates=False)
def _champion(
    rng: np.random.Generator, threshold: Floats, optimism: float, remembered: int, eligible: Floats
) -> tuple[int, int]:
    """Draw this step's candidate, and say which one is remembered after it."""
    candidates = 0
    for c in range(len(threshold)):
        eligible[c] = threshold[c] <= optimism
        candidates += threshold[c] <= optimism
    if remembered >= 0 and not eligible[remembered]:
        remembered = -1
    if candidates == 0:
        return uniform(rng, len(threshold)), remembered
    if candidates == 1:
        sole = argmax(rng, eligible)
        return sole, sole
    if remembered >= 0:
        if rng.random() < 0.5:
            return remembered, remembered
        eligible[remembered] = 0.0
    return argmax(rng, eligible), remembered
