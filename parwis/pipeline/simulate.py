"""One job: one algorithm on one data set, over budgets and seeds."""

from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from parwis import plugins
from parwis.arena import Judge
from parwis.arrays import Floats
from parwis.files import save_array
from parwis.runner import COLUMNS, is_compiled, run_block
from parwis.streams import random_stream

RECORD = np.dtype([(name, float) for name in ("budget_per_item", "run", *COLUMNS)])


def run(spec: dict[str, Any], threads: int) -> None:
    truth = np.load(spec["data"])
    # Compiled code frees the GIL; plain Python needs processes of its own.
    workers = "threads" if is_compiled(plugins.load(spec["function"])) else "processes"
    blocks = Parallel(threads, prefer=workers)(
        delayed(_block)(spec, truth, per_item, first)
        for per_item in spec["budgets"]
        for first in range(spec["first"], spec["end"], spec["block"])
    )
    save_array(Path(spec["output"]), np.concatenate(blocks).view(RECORD)[:, 0])


def _block(spec: dict[str, Any], truth: Floats, per_item: float, first: int) -> Floats:
    function, budget = plugins.load(spec["function"]), round(per_item * len(truth))
    parameters = plugins.bind(function, spec["parameters"], spec["title"], skip=2)
    runs, rng = (
        min(spec["block"], spec["end"] - first),
        random_stream(*spec["names"], budget, first),
    )
    conditions = spec["k"], Judge(**spec["judge"]), spec["winner_only"]
    try:
        rows = run_block(function, parameters, np.array(truth), budget, runs, rng, *conditions)
    except Exception as error:  # described here, as a worker process does not pass on the place
        raise ValueError(plugins.describe(error)) from error
    return np.column_stack([np.full(runs, per_item), first + np.arange(runs), rows])
