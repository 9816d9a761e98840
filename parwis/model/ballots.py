"""Ratings and rankings, and the paper's recipe that turns them into pairwise evidence."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.special import expit

from parwis._util.arrays import Flags, Floats, Ints
from parwis.jit import compiled
from parwis.model.evidence import Evidence


@dataclass(frozen=True)
class Ballots:
    """A value for some of the items from each voter; higher is better."""

    items: list[str]
    values: csr_array  # voters × items; a stored 0 is a value like any other
    weights: Floats  # how many voters each row stands for
    ordinal: bool  # only the order of a voter's values counts

    @classmethod
    def of(
        cls, items: list[str], voter: Ints, item: Ints, value: Floats, *, ordinal: bool
    ) -> "Ballots":
        """Collect single values. A voter's repeated values for one item are averaged."""
        shape = (int(voter.max(initial=0)) + 1, len(items))
        values = coo_array((value.astype(float), (voter, item)), shape=shape).tocsr()
        if values.nnz < len(value):
            values.data /= coo_array((np.ones(len(value)), (voter, item)), shape=shape).tocsr().data
        return cls(items, values, np.ones(shape[0]), ordinal)

    @classmethod
    def of_grid(cls, items: list[str], grid: Floats, *, ordinal: bool) -> "Ballots":
        """Collect a voters × items array in which NaN is no value."""
        voter, item = np.nonzero(~np.isnan(grid))
        return cls.of(items, voter, item, grid[voter, item], ordinal=ordinal)

    def counts(self) -> Floats:
        """How many voters gave each item a value."""
        weights = np.repeat(self.weights, np.diff(self.values.indptr))
        return np.bincount(self.values.indices, weights, len(self.items)).astype(float)

    def most_rated(self, count: int) -> "Ballots":
        kept = np.zeros(len(self.items), bool)
        kept[np.argsort(-self.counts(), kind="stable")[:count]] = True
        return self.among(kept)

    def among(self, kept: Flags) -> "Ballots":
        columns = np.flatnonzero(kept)
        return replace(self, items=[self.items[i] for i in columns], values=self.values[:, columns])

    def pair_count(self) -> int:
        """The comparisons that the ballots imply, which is what `evidence` takes time for."""
        lengths = np.diff(self.values.indptr).astype(np.int64)
        return int((lengths * (lengths - 1) // 2).sum())

    def evidence(self) -> Evidence:
        """Rankings give the share with i ahead; ratings the logistic of the mean difference."""
        values = self.values
        values.sort_indices()
        starts = values.indptr.astype(np.int64)
        voters = np.repeat(np.arange(values.shape[0], dtype=np.int32), np.diff(starts))
        item = values.indices.astype(np.uint16)
        by_item = np.argsort(item, kind="stable")
        first, second, lead, count = _pair_means(
            len(self.items), item, values.data, voters, starts, by_item, self.weights, self.ordinal
        )
        if self.ordinal:
            wins, losses = count * (1 + lead) / 2, count * (1 - lead) / 2
        else:
            wins, losses = count * expit(lead), count * expit(-lead)
        return Evidence(self.items, first, second, wins, losses, "spectral")


@compiled
def _pair_means(
    n: int,
    item: Ints,
    value: Floats,
    voters: Ints,
    starts: Ints,
    by_item: Ints,
    weights: Floats,
    ordinal: bool,
) -> tuple[Ints, Ints, Floats, Floats]:
    """For each pair, the mean lead of its first item among the voters who gave both a value."""
    most = n * (n - 1) // 2
    first, second = np.empty(most, np.int32), np.empty(most, np.int32)
    mean, count = np.empty(most), np.empty(most)
    row = np.zeros((n, 2))  # one item's sums at a time, so that they stay in the cache
    pairs = place = 0
    for i in range(n):
        while place < len(by_item) and item[by_item[place]] == i:
            entry = by_item[place]
            place += 1
            own, weight, end = value[entry], weights[voters[entry]], starts[voters[entry] + 1]
            later_items, later_values = item[entry + 1 : end], value[entry + 1 : end]
            for other in range(len(later_items)):
                lead = own - later_values[other]
                if ordinal:
                    lead = np.sign(lead)
                row[later_items[other], 0] += weight * lead
                row[later_items[other], 1] += weight
        for j in range(i + 1, n):
            if row[j, 1] > 0:
                first[pairs], second[pairs] = i, j
                mean[pairs], count[pairs] = row[j, 0] / row[j, 1], row[j, 1]
                pairs += 1
            row[j, 0] = row[j, 1] = 0.0
    return first[:pairs], second[:pairs], mean[:pairs], count[:pairs]
