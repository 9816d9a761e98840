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
        n = len(items)
        pairs, pair = np.unique(
            np.minimum(a, b).astype(np.int64) * n + np.maximum(a, b), return_inverse=True
        )
        share = np.where(a < b, outcome, 1 - outcome)
        wins = np.bincount(pair, share * count, len(pairs)).astype(float)
        losses = np.bincount(pair, (1 - share) * count, len(pairs)).astype(float)
        met = wins + losses > 0
        return cls(items, pairs[met] // n, pairs[met] % n, wins[met], losses[met])

    def totals(self, of_first: Floats, of_second: Floats) -> Floats:
        """Sum a value of each pair over its two items."""
        n = len(self.items)
        total = np.bincount(self.first, of_first, n) + np.bincount(self.second, of_second, n)
        return total.astype(float)

    def groups(self) -> Ints:
        """Label the groups of items that are linked by comparisons."""
        return self._components(self.first, self.second, "weak")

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
