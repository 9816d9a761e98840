"""SELECT (Mohajer, Suh & Elmahdy 2017): a knock-out with ⌊B/n⌋ comparisons in each match."""

import numpy as np

from parwis.arena import Arena, Standing, beats, remaining
from parwis.jit import compiled
from parwis.learners.choice import shuffle


@compiled
def select(arena: Arena, rng: np.random.Generator) -> Standing:
    if remaining(arena) < arena.n - 1:
        raise ValueError("select needs n − 1 comparisons to see every item")
    match_length = max(1, remaining(arena) // arena.n)
    survivors, count = np.arange(arena.n), arena.n
    while count > 1:
        shuffle(rng, survivors, count)
        # Winners move to the front, where an odd one out already stands with its bye.
        bye = count % 2
        for match in range(count // 2):
            a, b = survivors[bye + 2 * match], survivors[bye + 2 * match + 1]
            lead = 0
            for _ in range(match_length):
                lead += 1 if beats(arena, a, b) else -1
            survivors[bye + match] = a if lead > 0 or (lead == 0 and rng.random() < 0.5) else b
        count = bye + count // 2
    standing = np.zeros(arena.n)
    standing[survivors[0]] = 1.0
    return standing
