"""Online mirror descent on the weights of tree edges (Siddiqui et al. 2018)."""

from typing import Literal

import numpy as np
from scipy.special import softmax

from parwis._util.arrays import Floats, Ints
from parwis.anomalies.ensemble import Ensemble, Forest
from parwis.parameters import Positive


class MirrorDescent:
    """A row's score is minus the weighted length of its paths."""

    def __init__(
        self,
        ensemble: Ensemble,
        rng: np.random.Generator,
        loss: Literal["linear", "log-likelihood"],
        step: Positive,
    ) -> None:
        if not isinstance(ensemble, Forest):
            raise ValueError("this method weights tree edges, which detector scores do not have")
        self._forest, self._paths, self._loss, self._step = ensemble, ensemble.paths(), loss, step
        self.weights: Floats = np.ones(self._paths.shape[1])
        self.scores = self.scores_with(self.weights)

    def learn(self, rows: Ints, labels: Floats) -> None:
        self.weights -= self._step * self.gradient(rows[-1], labels[-1])
        self.scores = self.scores_with(self.weights)

    def scores_with(self, weights: Floats) -> Floats:
        lengths = self._paths @ np.maximum(weights, 0) + self._forest.unbuilt
        return -self._forest.sum_by_row(lengths)

    def gradient(self, row: int, label: float) -> Floats:
        """Of −y·s[row], or of −y·log softmax(s)[row]."""
        edges: Floats = self._paths[self._forest.leaves[:, row]].sum(axis=0)
        if self._loss == "log-likelihood":
            edges = edges - self._forest.sum_by_leaf(softmax(self.scores)) @ self._paths
        return label * edges
