"""The loop in which a simulation calls a learner's steps."""

from collections.abc import Callable
from typing import Any

import numpy as np

from parwis._util.arrays import Ints
from parwis.arena import Arena, compare, remaining
from parwis.jit import compiled


def play_with(
    propose: Any, observe: Any
) -> Callable[[Any, Arena, np.random.Generator, Ints], None]:
    @compiled(allocates=False, inline=False)
    def play(state: Any, arena: Arena, rng: np.random.Generator, nothing_out: Ints) -> None:
        while remaining(arena):
            a, b = propose(state, rng, remaining(arena), nothing_out)
            observe(state, a, b, compare(arena, a, b))

    return play
