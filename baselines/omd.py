"""Online mirror descent on the weights of tree edges (Siddiqui et al. 2018)."""

from typing import Literal

import numpy as np
from scipy.special import softmax

from parwis.anomalies.edges import EdgeWeights
from parwis.anomalies.ensemble import Ensemble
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
        self.edges, self._loss, self._step = EdgeWeights(ensemble), loss, step
        self.scores = self.edges.scores()

    def learn(self, rows: Ints, labels: Floats) -> None:
        self.edges.weights -= self._step * self.gradient(rows[-1], labels[-1])
        self.scores = self.edges.scores()

    def gradient(self, row: int, label: float) -> Floats:
        """Of −y·s[row], or of −y·log softmax(s)[row]."""
        if self._loss == "linear":
            return label * self.edges.of_row(row)
        return label * (self.edges.of_row(row) - self.edges.expected(softmax(self.scores)))
