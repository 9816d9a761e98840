"""Answers that name the best of a set. Each is chosen in proportion to its score (Luce 1959)."""

from typing import NamedTuple

import numpy as np
from scipy.special import log_softmax

from parwis._util.arrays import Floats, Ints

PAIR = -1
"""In place of a question's number, for an answer on a plain pair."""


class Choices(NamedTuple):
    shown: Ints  # a row for each question: the chosen item, the others, then −1
    counts: Floats
    pairs: Ints  # for each two places of a row, their pair's entry in the evidence; or −1

    def log_chances(self, logs: Floats) -> Floats:
        return np.asarray(log_softmax(np.where(self.shown >= 0, logs[self.shown], -np.inf), axis=1))

    def gradient(self, logs: Floats) -> Floats:
        residual = np.eye(1, self.shown.shape[1]) - np.exp(self.log_chances(logs))
        return _sum_by(self.shown, self.counts[:, None] * residual, len(logs))

    def curvatures(self, logs: Floats, entries: int) -> Floats:
        """A choice's Fisher information is a Laplacian, with pᵢpⱼ on each pair in the set."""
        chances, (i, j) = np.exp(self.log_chances(logs)), np.triu_indices(self.shown.shape[1], 1)
        return _sum_by(self.pairs, self.counts[:, None] * chances[:, i] * chances[:, j], entries)


def sets_of(chosen: Ints, other: Ints, count: Floats, question: Ints) -> tuple[Ints, Floats]:
    """Gather a row for each item not chosen into a row for each question, and add their counts."""
    order = np.argsort(question, kind="stable")
    _, starts, row = np.unique(question[order], return_index=True, return_inverse=True)
    place = 1 + np.arange(len(order)) - starts[row]
    shown = np.full((len(starts), place.max() + 1), -1)
    shown[row, 0], shown[row, place] = chosen[order], other[order]
    return shown, np.bincount(row, count[order]).astype(float)


def _sum_by(places: Ints, values: Floats, size: int) -> Floats:
    return np.bincount(places[places >= 0], values[places >= 0], size).astype(float)
