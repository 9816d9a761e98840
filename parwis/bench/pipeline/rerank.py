"""The rerank rule: one anomaly method on one labelled table, over several forests."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from parwis._util import plugins
from parwis._util.arrays import Floats
from parwis._util.atomic import save_array
from parwis._util.digest import file_digest, text_digest
from parwis._util.streams import random_stream
from parwis.bench.pipeline.blocks import Blocks
from parwis.bench.pipeline.job import Job


@dataclass(frozen=True)
class Reranking(Job):
    function: str
    parameters: dict[str, Any]
    output: Path
    stream: tuple[int, str, str]  # the seed, the data set and the method
    forests: range
    code: str  # a digest
    store: Blocks


def rerank(job: Reranking, threads: int) -> None:
    from joblib import Parallel, delayed

    table = np.load(job.inputs[0])
    task = (
        job.code,
        job.function,
        sorted(job.parameters.items()),
        job.stream,
        file_digest(job.inputs[0]),
    )
    rows = Parallel(threads)(
        delayed(job.store.rows)(
            text_digest(repr((task, number))), 1, partial(_one_forest, job, table, number)
        )
        for number in job.forests
    )
    save_array(job.output, np.concatenate(rows))


def _one_forest(job: Reranking, table: Floats, number: int, *_: Any) -> tuple[Any, dict[str, Any]]:
    from parwis.anomalies.ensemble import Forest
    from parwis.anomalies.trial import effort, question

    # The method's name is left out, so that all methods get the same rows and the same forest.
    shared = random_stream(*job.stream[:2], number)
    table = shared.permutation(table)
    forest, is_anomaly = Forest(table[:, :-1], int(shared.integers(2**31))), table[:, -1] > 0
    method = plugins.load(job.function)
    parameters = plugins.bind(method, job.parameters, job.title, skip=2)
    ranker = method(forest, random_stream(*job.stream, number), **parameters)
    shown, seconds = question(ranker, is_anomaly)
    hits = is_anomaly[shown]
    typical = np.sort(seconds)[:-1].mean()  # the slowest update may have loaded compiled code
    columns: list[Any] = [(name, float) for name in ("precision", "effort", "update_ms")]
    row = hits.mean(), effort(forest, shown), 1000 * typical, np.cumsum(hits)
    return np.array([row], [*columns, ("found", float, hits.shape)]), {}
