"""Pairwise evidence: what every kind of file, and every converter, is reduced to."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from parwis._util.arrays import Flags, Floats, Ints


@dataclass(frozen=True)
class Evidence:
    """One entry for each pair that met, with first < second. A tie is half a win each way."""

    items: list[str]
    first: Ints
    second: Ints
    wins: Floats
    losses: Floats
    fit: Literal["likelihood", "spectral"] = "likelihood"

    @classmethod
    def of_answers(
        cls, items: list[str], a: Ints, b: Ints, outcome: Floats, count: Floats | float = 1.0
    ) -> "Evidence":
        """Add up answers in which a scored `outcome` against b. Their order leaves no trace."""
        whole = ByPair(items, a, b, outcome, count).of(slice(None))
        met = whole.wins + whole.losses > 0
        return cls(items, whole.first[met], whole.second[met], whole.wins[met], whole.losses[met])

    def totals(self, of_first: Floats, of_second: Floats) -> Floats:
        """Sum a value of each pair over its two items."""
        n = len(self.items)
        total = np.bincount(self.first, of_first, n) + np.bincount(self.second, of_second, n)
        return total.astype(float)

    def groups(self) -> Ints:
        """Label the groups of items that are linked by comparisons."""
        # Among millions of pairs, a small sample mostly links all items already.
        step = 1 + len(self.first) // (100 * len(self.items))
        groups = self._components(self.first[::step], self.second[::step], "weak")
        if step > 1 and groups.any():
            return self._components(self.first, self.second, "weak")
        return groups

    def strong_components(self) -> Ints:
        """Label the groups within which every item has beaten every other, at some remove."""
        won, lost = self.wins > 0, self.losses > 0
        winners = np.concatenate([self.first[won], self.second[lost]])
        losers = np.concatenate([self.second[won], self.first[lost]])
        return self._components(winners, losers, "strong")

    def _components(self, tails: Ints, heads: Ints, connection: str) -> Ints:
        n = len(self.items)
        graph = csr_array((np.ones(len(tails), np.int8), (tails, heads)), shape=(n, n))
        return np.asarray(connected_components(graph, connection=connection)[1])

    def among(self, kept: Flags) -> "Evidence":
        place, pairs = np.cumsum(kept) - 1, kept[self.first] & kept[self.second]
        return replace(
            self,
            items=[item for item, keep in zip(self.items, kept, strict=True) if keep],
            first=place[self.first[pairs]],
            second=place[self.second[pairs]],
            wins=self.wins[pairs],
            losses=self.losses[pairs],
        )

    def win_counts(self) -> Floats:
        """How many times each row's item beat each column's."""
        counts = np.zeros((len(self.items),) * 2)
        counts[self.first, self.second], counts[self.second, self.first] = self.wins, self.losses
        return counts

    def matrix(self) -> Floats:
        """The same as shares; NaN for a pair that never met."""
        counts = self.win_counts()
        with np.errstate(invalid="ignore"):
            return np.asarray(counts / (counts + counts.T))


class ByPair:
    """Sorts answers into pairs once, so that the evidence in any of them is quick to add up."""

    def __init__(
        self, items: list[str], a: Ints, b: Ints, outcome: Floats, count: Floats | float
    ) -> None:
        self._items, n = items, len(items)
        keys = np.minimum(a, b).astype(np.int64) * n + np.maximum(a, b)
        pairs, self._pair = np.unique(keys, return_inverse=True)
        self._first, self._second = pairs // n, pairs % n
        share = np.where(a < b, outcome, 1 - outcome)
        self._results = share * count, (1 - share) * count

    def of(self, rows: Ints | Flags | slice) -> Evidence:
        """Every pair keeps its entry, though these answers may hold nothing on it."""
        wins, losses = (
            np.bincount(self._pair[rows], result[rows], len(self._first)).astype(float)
            for result in self._results
        )
        return Evidence(self._items, self._first, self._second, wins, losses)
