"""Scores from weighted path lengths, with a weight for each tree edge (Siddiqui et al. 2018)."""

import numpy as np

from parwis.anomalies.ensemble import Ensemble, Forest
from parwis.arrays import Floats


class EdgeWeights:
    def __init__(self, ensemble: Ensemble) -> None:
        if not isinstance(ensemble, Forest):
            raise ValueError("this method weights tree edges, which detector scores do not have")
        self._forest, self._paths = ensemble, ensemble.paths()
        self.weights: Floats = np.ones(self._paths.shape[1])

    def scores(self) -> Floats:
        lengths = self._paths @ np.maximum(self.weights, 0) + self._forest.unbuilt
        return -self._forest.sum_by_row(lengths)

    def of_row(self, row: int) -> Floats:
        """A 1 for each edge on the row's paths."""
        return np.asarray(self._paths[self._forest.leaves[:, row]].sum(axis=0))

    def expected(self, chances: Floats) -> Floats:
        """The mean of `of_row` over rows drawn with these chances."""
        return np.asarray(self._forest.sum_by_leaf(chances) @ self._paths)
