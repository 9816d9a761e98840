"""Try a method on a labelled table, with the true labels playing the expert."""

import time

import numpy as np

from parwis._util.arrays import Flags, Floats, Ints
from parwis.anomalies.ensemble import Ensemble, Ranker, submatrix, top_row

MAX_ROUNDS = 300


def rounds_for(is_anomaly: Flags) -> int:
    return min(int(is_anomaly.sum()), MAX_ROUNDS)


def question(ranker: Ranker, is_anomaly: Flags) -> tuple[Ints, Floats]:
    """Give the rows shown, and the time of each update with its rescoring."""
    rounds = rounds_for(is_anomaly)
    shown, seconds = np.empty(rounds, int), np.empty(rounds)
    for turn in range(rounds):
        shown[turn] = top_row(ranker.scores, shown[:turn])
        rows, began = shown[: turn + 1], time.perf_counter()
        ranker.learn(rows, np.where(is_anomaly[rows], 1.0, -1.0))
        seconds[turn] = time.perf_counter() - began
    return shown, seconds


def effort(ensemble: Ensemble, shown: Ints) -> float:
    """The mean cosine distance between one row shown and the next."""
    matrix = submatrix(ensemble, shown)
    lengths = np.sqrt((matrix * matrix).sum(axis=1))
    return float(1 - np.mean((matrix[1:] * matrix[:-1]).sum(axis=1) / lengths[1:] / lengths[:-1]))
