"""OJRank with two more votes: weighted path lengths, and likeness to the anomaly just found."""

import numpy as np

from parwis.anomalies.edges import EdgeWeights
from parwis.anomalies.ensemble import Ensemble, submatrix
from parwis.anomalies.ojrank import Momentum, OJRank
from parwis.arrays import Floats, Ints
from parwis.parameters import Count, Positive, Probability


class Blend:
    """OJRank learns only about leaves; edges carry an answer to the neighbouring leaves too."""

    def __init__(
        self,
        ensemble: Ensemble,
        rng: np.random.Generator,
        pairs: Count,
        margin: Probability,
        step: Positive,
        momentum: Momentum,
        pull: Positive,
    ) -> None:
        self._ojrank = OJRank(
            ensemble, rng, pairs, margin, step, momentum, mask=True, mistakes_only=False
        )
        self._edges = EdgeWeights(ensemble)
        self._ensemble, self._pull = ensemble, pull
        self.scores = self._ojrank.scores

    def learn(self, rows: Ints, labels: Floats) -> None:
        self._ojrank.learn(rows, labels)
        self._edges.weights -= labels[-1] * self._edges.of_row(rows[-1])
        self.scores = _unit(self._ojrank.scores) + _unit(self._edges.scores())
        if labels[-1] > 0:
            last = submatrix(self._ensemble, rows[-1:]).toarray()[0]
            self.scores += self._pull * self._ensemble.scores(last / (last @ last))


def _unit(scores: Floats) -> Floats:
    return np.asarray(scores / (np.ptp(scores) or 1))
