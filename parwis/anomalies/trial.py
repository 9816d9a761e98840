"""One job: one method on one labelled table, with the true labels playing the expert."""

import time
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from parwis import plugins
from parwis.anomalies.ensemble import Ensemble, Forest, Ranker, submatrix, top_row
from parwis.arrays import Flags, Floats, Ints
from parwis.files import save_array
from parwis.streams import random_stream

MAX_ROUNDS = 300


def run(spec: dict[str, Any], threads: int) -> None:
    table = np.load(spec["data"])
    runs = range(spec["first"], spec["end"])
    records = Parallel(threads)(delayed(_one_forest)(spec, table, number) for number in runs)
    columns: list[Any] = [(name, float) for name in ("precision", "effort", "update_ms")]
    layout = np.dtype([*columns, ("found", float, (rounds_for(table[:, -1] > 0),))])
    save_array(Path(spec["output"]), np.array(records, layout))


def _one_forest(spec: dict[str, Any], table: Floats, number: int) -> tuple[Any, ...]:
    # The method's name is left out, so that all methods get the same rows and the same forest.
    shared = random_stream(*spec["names"][:2], number)
    table = shared.permutation(table)
    forest, is_anomaly = Forest(table[:, :-1], int(shared.integers(2**31))), table[:, -1] > 0
    method = plugins.load(spec["function"])
    parameters = plugins.bind(method, spec["parameters"], spec["title"], skip=2)
    ranker = method(forest, random_stream(*spec["names"], number), **parameters)
    shown, seconds = question(ranker, is_anomaly)
    hits = is_anomaly[shown]
    return hits.mean(), effort(forest, shown), 1000 * _typical(seconds), np.cumsum(hits)


def _typical(seconds: Floats) -> float:
    """The mean, less the slowest update, which may have loaded compiled code."""
    return float(np.sort(seconds)[:-1].mean())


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
