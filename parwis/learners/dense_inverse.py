"""The rank-one update of Rank Centrality's scores, through the inverse G of its matrix.

Many items lose their one comparison of Phase 1 and are never asked about again. No mass reaches
them, so G leaves them out until they play a second time. That halves its width.
"""

from typing import NamedTuple

import numpy as np

from parwis.arrays import Floats, Ints
from parwis.jit import compiled

NONE = -1


class Inverse(NamedTuple):
    matrix: Floats  # rows and columns are places
    place: Ints  # of each item
    member: Ints  # at each place
    size: Ints
    beaten_by: Ints  # for an item with no place
    work: Floats
    moved: Ints


@compiled
def new_inverse(n: int) -> Inverse:
    width = _padded(n)
    return Inverse(
        np.zeros((n, width)),
        np.full(n, NONE),
        np.empty(n, np.int64),
        np.zeros(1, np.int64),
        np.full(n, NONE),
        np.empty((2, width)),
        np.empty(n, np.int64),
    )


@compiled(allocates=False)
def _padded(size: int) -> int:
    """Whole vectors spare every row a scalar tail."""
    return (size + 3) // 4 * 4


@compiled(allocates=False)
def admit(inverse: Inverse, item: int) -> int:
    """Give an item's place, first adding its row and column if it has none."""
    if inverse.place[item] == NONE:
        g, new, victor = inverse.matrix, inverse.size[0], inverse.beaten_by[item]
        inverse.place[item], inverse.member[new], inverse.size[0] = new, item, new + 1
        g[new, new] = 2.0 if victor == NONE else 2.0 / 3.0
        for row in range(new if victor != NONE else 0):
            g[row, new] = g[row, inverse.place[victor]] * (2.0 / 3.0)
    return int(inverse.place[item])


@compiled(allocates=False)
def step_length(
    inverse: Inverse, scores: Floats, a: int, b: int, away: float, back: float
) -> tuple[float, float]:
    """Sherman–Morrison: the inverse's factor, and how far π moves along G[:, b] − G[:, a]."""
    g, p, q = inverse.matrix, inverse.place[a], inverse.place[b]
    factor = 1.0 / (1.0 + away * (g[p, p] - g[p, q]) - back * (g[q, p] - g[q, q]))
    return factor, factor * (away * scores[a] - back * scores[b])


@compiled(allocates=False)
def update(inverse: Inverse, scores: Floats, a: int, b: int, away: float, back: float) -> None:
    """R[a, b] has changed by `away` and R[b, a] by `back`."""
    g, member = inverse.matrix, inverse.member
    winner, loser = (a, b) if away == 0.0 else (b, a)
    if away * back == 0.0 and inverse.place[loser] == NONE and inverse.beaten_by[loser] == NONE:
        # A first loss leaves a third of the item's mass, and feeds the winner at that rate.
        column = admit(inverse, winner)
        inverse.beaten_by[loser], scores[loser] = winner, 1.0 / 3.0
        for row in range(inverse.size[0]):
            scores[np.uint64(member[row])] += g[row, np.uint64(column)] * (1.0 / 3.0)
        return

    p, q = np.uint64(admit(inverse, a)), np.uint64(admit(inverse, b))
    factor, length = step_length(inverse, scores, a, b, away, back)
    u, v, moved, width = inverse.work[0], inverse.work[1], inverse.moved, _padded(inverse.size[0])
    for column in range(width):
        v[column] = factor * (away * g[p, column] - back * g[q, column])
    count = 0
    for row in range(inverse.size[0]):
        change = g[row, p] - g[row, q]
        u[np.uint64(count)], moved[np.uint64(count)] = change, row
        count += change != 0.0  # it is exactly 0 wherever no mass can flow from a or b
    for entry in range(count):
        change, target = u[entry], np.uint64(moved[entry])
        scores[np.uint64(member[target])] -= change * length
        for column in range(width):
            g[target, column] -= change * v[column]
