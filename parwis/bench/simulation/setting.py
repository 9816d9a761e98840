"""What a run is about, beside its truth and its budget."""

from typing import NamedTuple

import numpy as np

from parwis._util.arrays import Flags, Floats
from parwis.parameters import Faults, Wanted

MOST_FIXED_ITEMS = 5000
"""A fixed judge keeps a table of all pairs."""
MOST_RANKED_ITEMS = 20_000
"""Kendall's τ goes through all pairs."""


class Setting(NamedTuple):
    k: Wanted = 1
    judge: Faults = Faults()
    group: int = 2
    prior: Floats | float | None = None  # a guess; or the correlation of one drawn for each run
    voters: Floats = np.empty((0, 0))
    fields: Floats = np.empty((0, 0))  # a row of scores for each run, in place of the truth
    features: Floats = np.empty((0, 0))  # as in the arena, but by the items' true numbers
    is_category: Flags = np.empty(0, bool)
    self_duels: bool = False
    checkpoints: tuple[int, ...] = ()  # the counts of answers at which to note the regret so far

    def check(self, n: int, has_scores: bool, has_voters: bool = False) -> None:
        if self.k == "all" and n > MOST_RANKED_ITEMS:
            raise ValueError(f"k=all is limited to {MOST_RANKED_ITEMS:,} items, and here are {n:,}")
        if self.judge.fixed and n > MOST_FIXED_ITEMS:
            raise ValueError(
                f"judge.fixed is limited to {MOST_FIXED_ITEMS:,} items, and here are {n:,}"
            )
        if self.group == 2:
            return
        if not (has_scores or has_voters):
            raise ValueError("a group needs scores or real voters; win rates tell only of pairs")
        if self.judge.tie:
            raise ValueError("a simulated judge of groups cannot call ties")
        if self.judge.fixed and (has_voters or self.judge.error or self.judge.first):
            raise ValueError("a fixed judge of groups goes by scores, and can have no faults")
