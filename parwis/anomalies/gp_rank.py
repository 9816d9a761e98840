"""gp-rank: a Gaussian process on the answers, about a hopeful prior from the forest's score.

OJRank only reweights leaves, so it learns slowly where the forest is blind. The process also
knows which rows are close in the features themselves.
"""

import copy
from typing import Any, Self

import numpy as np
from scipy.linalg import solve_triangular
from scipy.spatial.distance import pdist

from parwis._util.arrays import Floats, Ints
from parwis.anomalies.ensemble import Ensemble, submatrix
from parwis.anomalies.ojrank import OJRank
from parwis.parameters import Positive, Probability, Weight

POOL = 200_000
"""The process keeps a number for each answer and each of so many rows, the oddest at the start."""
FAR = 10
"""A value is far out at this many times the distance that holds all but `RARE` of its column."""
RARE = 0.025
OJRANK: dict[str, Any] = {"pairs": 20, "margin": 0.1, "step": 0.1, "momentum": 0.75}


class GPRank:
    def __init__(
        self,
        ensemble: Ensemble,
        rng: np.random.Generator,
        hope: Weight,
        slope: Weight,
        leaves: Probability,
        width: Positive,
        clip: Positive,
        noise: Positive,
        ojrank: Weight,
        stay: Weight,
    ) -> None:
        self._ojrank = OJRank(ensemble, rng, mask=True, mistakes_only=False, **OJRANK)
        self._noise, self._ojrank_weight, self._stay = noise, ojrank, stay
        z = _standardised(self._ojrank.scores)
        self._kernel = Kernel(ensemble, z, leaves, width, clip)
        self._prior = hope + slope * (z - z.max())
        first = self._prior + ojrank * z
        self._prior += (first.max() - first + slope / 10) * self._kernel.rarity
        self.scores = self._prior + ojrank * z
        self._pool = np.sort(np.argsort(-self.scores, kind="stable")[:POOL])
        self._mean = self._prior[self._pool]
        # The Cholesky factor for the answered rows, and its continuation over the pool.
        self._factor, self._beyond = np.zeros((0, 0)), np.zeros((0, len(self._pool)), np.float32)
        self._surprises = np.zeros(0)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A copy shares the large arrays. An update writes only past what the copy reads."""
        twin = copy.copy(self)
        twin._ojrank = copy.deepcopy(self._ojrank, memo)
        return twin

    def learn(self, rows: Ints, labels: Floats) -> None:
        self._ojrank.learn(rows, labels)
        similarity, cosine = self._kernel.with_row(rows[-1])
        self._observe(rows, float(labels[-1] > 0), similarity)
        rest = self._ojrank_weight * _standardised(self._ojrank.scores) + self._stay * cosine
        pooled = self._mean + rest[self._pool]
        self.scores = rest - rest.max() + pooled.min() - 1
        self.scores[self._pool] = pooled

    def _observe(self, rows: Ints, value: float, similarity: Floats) -> None:
        """One new row of the factor updates every mean."""
        row, m = rows[-1], len(rows) - 1
        if m == len(self._factor):
            self._factor = np.pad(self._factor, (0, m + 16))
            grown = np.empty((2 * m + 16, len(self._pool)), np.float32)
            grown[:m], self._beyond = self._beyond, grown
        known = solve_triangular(self._factor[:m, :m], similarity[rows[:-1]], lower=True)
        sd = np.sqrt(similarity[row] + self._noise - known @ known)
        surprise = (value - self._prior[row] - known @ self._surprises) / sd
        self._factor[m, :m], self._factor[m, m] = known, sd
        self._beyond[m] = (
            similarity[self._pool] - known.astype(np.float32) @ self._beyond[:m]
        ) / sd
        self._surprises = np.append(self._surprises, surprise)
        self._mean = self._mean + surprise * self._beyond[m]


class Kernel:
    """Rows are alike if they share leaves, lie close together, or are far out in one column."""

    def __init__(
        self, ensemble: Ensemble, z: Floats, leaves: float, width: float, clip: float
    ) -> None:
        self._ensemble, self._leaves = ensemble, leaves
        self._points = np.empty(ensemble.features.shape, np.float32, order="F")
        for point, column in zip(self._points.T, ensemble.features.T, strict=True):
            point[:] = _standardised(column).clip(-clip, clip)
        oddest = np.argsort(-z, kind="stable")[: max(50, len(z) // 20)]
        distances = pdist(self._points[oddest[:: 1 + len(oddest) // 1000]])
        self._points /= width * np.median(distances[distances > 0]) if distances.any() else 1.0
        self._squares = np.einsum("ij,ij->i", self._points, self._points)
        self._far_in, self.rarity = _far_out(ensemble.features)

    def with_row(self, row: int) -> tuple[Floats, Floats]:
        """Every row's similarity to this one, and its cosine with it in S."""
        ensemble, lengths = self._ensemble, self._ensemble.lengths
        own = submatrix(ensemble, np.array([row])).toarray()[0]
        cosine = ensemble.scores(own / lengths[row]) / lengths
        squares = self._squares + self._squares[row] - 2 * (self._points @ self._points[row])
        similarity = self._leaves * cosine + (1 - self._leaves) * np.exp(-squares.clip(0))
        if (column := self._far_in[row]) >= 0:
            similarity += 0.1 * (self._far_in >= 0) + 0.5 * (self._far_in == column)
        return similarity, cosine


def _far_out(features: Floats) -> tuple[Ints, Floats]:
    """For each row, the column in which it is far out, or −1; and how rare that is, about 0 to 1.

    Each tree sees only a few rows, so the forest overlooks what is odd in one column alone.
    """
    n = len(features)
    far_in, fewest = np.full(n, -1), np.full(n, np.inf)
    for place, column in enumerate(features.T):
        distance = np.abs(column - np.median(column))
        is_far = distance > FAR * np.quantile(distance, 1 - RARE)
        is_rarer = is_far & (is_far.sum() < fewest)
        far_in[is_rarer], fewest[is_rarer] = place, is_far.sum()
    return far_in, np.where(far_in >= 0, 1.1 - 0.3 * np.log(fewest) / np.log(2 + RARE * n), 0.0)


def _standardised(values: Floats) -> Floats:
    return np.asarray((values - values.mean()) / (values.std() or 1))
