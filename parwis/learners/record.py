"""Who has met whom, and with what result, in memory that grows with the answers and not with n²."""

from typing import NamedTuple

import numpy as np

from parwis.arrays import Floats, Ints
from parwis.jit import compiled

NONE = -1


class Record(NamedTuple):
    """Each pair that has met holds two sides, e and e ^ 1, one for each of its items."""

    first_side: Ints  # the head of each item's linked list of sides
    next_side: Ints
    rival: Ints
    wins: Floats  # of the side's own item over its rival
    sides: Ints  # how many are in use


@compiled
def new_record(n: int, answers: int) -> Record:
    sides = 2 * min(answers, n * (n - 1) // 2)
    next_side, rival = np.empty(sides, np.int64), np.empty(sides, np.int64)
    return Record(np.full(n, NONE), next_side, rival, np.empty(sides), np.zeros(1, np.int64))


@compiled(allocates=False)
def side_of(record: Record, a: int, b: int) -> int:
    """Find a's side of the pair, adding the pair if it is new."""
    side = record.first_side[b]  # b is the challenger, whose list is the shorter
    while side != NONE:
        if record.rival[np.uint64(side)] == a:
            return int(side ^ 1)
        side = record.next_side[np.uint64(side)]
    side = record.sides[0]
    record.sides[0] += 2
    for new, item, rival in ((side, a, b), (side + 1, b, a)):
        record.rival[new], record.wins[new] = rival, 0.0
        record.next_side[new], record.first_side[item] = record.first_side[item], new
    return int(side)
