"""Groups for a judge who never wavers: ask only about items that nothing left has beaten.

An item is taken to beat whatever lost to it, at any remove. Items that beat each other in a circle
count as one. No group is asked whose best follows from the answers so far.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations, islice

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
        self._wins: dict[str | None, list[tuple[int, int]]] = defaultdict(list)
        self._won: Counter[int] = Counter()
        # With a guess, the weakest play first, so that the strongest meet last.
        guess, chance = history.guess, random_stream(history.header["seed"], "order").random(n)
        self._seed = guess + chance / 1e6 if len(guess) else chance

    def observe(self, answer: Answer) -> None:
        self._won[answer.winner] += 1
        for best in answer.best:
            self._wins[answer.question.judge] += [(best, item) for item in answer.question.items]

    def levels(self, judge: str | None) -> tuple[Floats, list[int]]:
        """A level above 0 for each item whose place is decided, and the rivals for the next."""
        n, (winners, losers) = len(self._active), np.array(self._wins[judge], int).reshape(-1, 2).T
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
        return level[circle] * self._active, []

    def questions(
        self, rng: np.random.Generator, left: int, out: list[tuple[int, ...]], judge: str | None
    ) -> Iterator[tuple[int, ...]]:
        """Too few rivals are filled up with the best of the rest."""
        level, rivals = self.levels(judge)
        busy = {item for shown in out for item in shown}
        free = sorted(set(rivals) - busy, key=lambda item: (self._won[item], self._seed[item]))
        if len(free) < (min(self._group, len(rivals)) if rivals else 2):
            return  # a group that is out may bring more
        rest = set(np.flatnonzero(self._active & (level == 0)).tolist()) - set(rivals)
        order = free + sorted(rest, key=lambda item: (-self._won[item], -self._seed[item]))
        for shown in islice(combinations(order, self._group), MOST_TRIED):
            if shown[1] not in rest:
                yield shown

    def _one_of_each(self, circle: Ints, wanted: np.ndarray) -> list[int]:
        items = np.flatnonzero(wanted[circle] & self._active)
        return list(dict(zip(circle[items].tolist(), items.tolist(), strict=True)).values())
