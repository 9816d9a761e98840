"""Groups for a judge who never wavers: ask only about items that nothing left has beaten.

An item is taken to beat whatever lost to it, at any remove. Items that beat each other in a circle
count as one. No group is asked whose best follows from the answers so far.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, islice, product

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from parwis._util.arrays import Floats, Ints
from parwis._util.streams import random_stream
from parwis.live.history import Answer, History

MAX_ITEMS = 10_000
MOST_TRIED = 2000
"""Groups to offer, in case the first were skipped or are out."""


class KnockoutSelector:
    def __init__(self, history: History) -> None:
        self._active, self._group, n = history.active, history.group, len(history.items)
        self._wins: dict[str | None, array[int]] = defaultdict(lambda: array("q"))  # winner, loser
        self._won = np.zeros(n, int)
        # With a guess, the weakest play first, so that the strongest meet last.
        guess, chance = history.guess, random_stream(history.header["seed"], "order").random(n)
        self._seeding = np.argsort(guess + chance / 1e6 if len(guess) else chance)

    def observe(self, answer: Answer) -> None:
        self._won[answer.winner] += 1
        for pair in product(answer.best, answer.question.items):
            self._wins[answer.question.judge].extend(pair)

    def levels(self, judge: str | None) -> tuple[Floats, Ints]:
        """A level above 0 for each item whose place is decided, and the rivals for the next."""
        n, (winners, losers) = len(self._active), np.array(self._wins[judge]).reshape(-1, 2).T
        graph = coo_array((np.ones(len(winners)), (winners, losers)), shape=(n, n))
        count, circle = connected_components(graph, connection="strong")
        above, below = circle[winners], circle[losers]
        above, below = above[above != below], below[above != below]
        in_running = np.bincount(circle, self._active, count) > 0
        level, is_left = np.zeros(count), np.ones(count, bool)
        while is_left.any():
            unbeaten = is_left & (np.bincount(below[is_left[above]], minlength=count) == 0)
            if (unbeaten & ~in_running).any():
                is_left &= ~unbeaten | in_running
            elif unbeaten.sum() == 1:
                level[unbeaten] = is_left.sum()
                is_left &= ~unbeaten
            else:
                return level[circle] * self._active, self._one_of_each(circle, unbeaten)
        return level[circle] * self._active, np.zeros(0, int)

    def questions(
        self, rng: np.random.Generator, left: int, out: list[tuple[int, ...]], judge: str | None
    ) -> Iterator[tuple[int, ...]]:
        """Too few rivals are filled up with the best of the rest."""
        level, rivals = self.levels(judge)
        weakest_first = self._seeding[np.argsort(self._won[self._seeding], kind="stable")]
        is_rival = np.isin(weakest_first, rivals)
        busy = [item for shown in out for item in shown]
        free = weakest_first[is_rival & ~np.isin(weakest_first, busy)]
        if len(free) < (min(self._group, len(rivals)) or 2):
            return  # a group that is out may bring more
        rest = weakest_first[~is_rival & (self._active & (level == 0))[weakest_first]][::-1]
        order = np.concatenate([free, rest])
        for places in islice(combinations(range(len(order)), self._group), MOST_TRIED):
            if places[1] < len(free):
                yield tuple(order[list(places)].tolist())

    def _one_of_each(self, circle: Ints, wanted: np.ndarray) -> Ints:
        items, last = np.flatnonzero(wanted[circle] & self._active), np.full(len(wanted), -1)
        np.maximum.at(last, circle[items], items)
        return last[last >= 0]
