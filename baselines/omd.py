"""Online mirror descent on the weights of tree edges (Siddiqui et al. 2018)."""

from typing import Literal

import numpy as np
from scipy.special import softmax

from parwis.anomalies.ensemble import Ensemble, Forest
from parwis.arrays import Floats, Ints
from parwis.parameters import Positive


class MirrorDescent:
    def __init__(
        self,
        ensemble: Ensemble,
        rng: np.random.Generator,
        loss: Literal["linear", "log-likelihood"],
        step: Positive,
    ) -> None:
        if not isinstance(ensemble, Forest):
            raise ValueError("the omd methods weight tree edges, which detector scores do not have")
        self._forest, self._paths, self._loss, self._step = ensemble, ensemble.paths(), loss, step
        self.weights: Floats = np.ones(self._paths.shape[1])
        self.rescore()

    def learn(self, rows: Ints, labels: Floats) -> None:
        self.weights = self.weights - self._step * self.gradient(rows[-1], labels[-1])
        self.rescore()

    def rescore(self) -> None:
        lengths = self._paths @ np.maximum(self.weights, 0) + self._forest.unbuilt
        self.scores = -self._forest.sum_by_row(lengths)

    def gradient(self, row: int, label: float) -> Floats:
        """Of −y·s[row], or of −y·log softmax(s)[row]."""
        leaves = np.bincount(self._forest.leaves[:, row], minlength=self._forest.width).astype(
            float
        )
        if self._loss == "log-likelihood":
            leaves -= self._forest.sum_by_leaf(softmax(self.scores))
        return np.asarray(label * (leaves @ self._paths))
