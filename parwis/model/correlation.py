"""Answers on one pair may be correlated: a panel has few opinions, and a fixed judge has one."""

import numpy as np

from parwis.jit import compiled

CORRELATIONS = np.array([0.0, 0.1, 0.4, 0.97])
"""The judges that are told apart: coins, a large panel, a small one, and one that is fixed."""


@compiled(allocates=False)
def worth(answers: float, correlation: float) -> float:
    """What each of this many answers on one pair is worth, as a share of an independent one."""
    return 1.0 / (1.0 + (answers - 1.0) * correlation)


@compiled(allocates=False)
def next_chance(chance: float, wins: float, answers: float, correlation: float) -> float:
    """The chance of one more win: the scores' `chance`, pulled towards the pair's own answers."""
    return chance + correlation * (wins - answers * chance) * worth(answers, correlation)
