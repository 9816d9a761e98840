"""What most people do: compare pairs at random, then fit a regularised BTL model."""

import numpy as np

from parwis.arena import Arena, Standing, compare, remaining
from parwis.jit import compiled
from parwis.learners.belief import new_belief, refit, update
from parwis.learners.choice import other_than, uniform
from parwis.parameters import Spread


@compiled
def random_pairs(arena: Arena, rng: np.random.Generator, prior: Spread) -> Standing:
    belief = new_belief(arena.n, remaining(arena), prior)
    while remaining(arena):
        a = uniform(rng, arena.n)
        b = other_than(rng, arena.n, a)
        update(belief, a, b, compare(arena, a, b))
    return refit(belief, prior, 20, 0.0)
