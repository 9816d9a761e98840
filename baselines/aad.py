"""AAD (Das et al. 2016): keep anomalies above a high quantile of the scores, and nominals below."""

import math

import numpy as np
from scipy.sparse import csr_array

from parwis._util.arrays import Floats, Ints
from parwis.anomalies.ensemble import Ensemble, even_weights, submatrix
from parwis.parameters import Count, Positive, Risk


class ActiveAnomalyDiscovery:
    def __init__(
        self,
        ensemble: Ensemble,
        rng: np.random.Generator,
        quantile: Risk,
        steps: Count,
        step: Positive,
    ) -> None:
        self._ensemble, self._weights = ensemble, even_weights(ensemble)
        self._place, self._steps, self._step = math.ceil(quantile * ensemble.n) - 1, steps, step
        self.scores = ensemble.scores(self._weights)

    def learn(self, rows: Ints, labels: Floats) -> None:
        pivot = np.argpartition(-self.scores, self._place)[self._place]
        matrix = submatrix(self._ensemble, np.append(rows, pivot))
        objective = Objective(matrix, labels, float(self.scores[pivot]))
        weights, squares = self._weights, np.zeros(len(self._weights))
        best, lowest = weights, np.inf
        for _ in range(self._steps + 1):  # RMSProp, keeping the best iterate
            loss, gradient = objective(weights)
            if loss < lowest:
                best, lowest = weights, loss
            squares = 0.9 * squares + 0.1 * gradient**2
            weights = weights - self._step * gradient / np.sqrt(squares + 1e-6)
        self._weights = best / np.linalg.norm(best)
        self.scores = self._ensemble.scores(self._weights)


class Objective:
    """The loss and a subgradient. `matrix` holds the labelled rows and then the pivot."""

    def __init__(self, matrix: csr_array, labels: Floats, threshold: float) -> None:
        self._matrix, self._transposed = matrix, matrix.T
        self._labels, self._threshold = labels, threshold
        self._shares = 1 / np.where(labels > 0, (labels > 0).sum(), (labels < 0).sum())

    def __call__(self, weights: Floats) -> tuple[float, Floats]:
        labels, scores = self._labels, self._matrix @ weights
        fixed = np.maximum(0, labels * (self._threshold - scores[:-1]))
        moving = np.maximum(0, labels * (scores[-1] - scores[:-1]))
        drift = weights - len(weights) ** -0.5
        loss = self._shares @ (fixed + moving) + drift @ drift / len(labels)
        pull = self._shares * labels
        slopes = np.append(-pull * (np.sign(fixed) + np.sign(moving)), pull @ np.sign(moving))
        return float(loss), self._transposed @ slopes + 2 / len(labels) * drift
