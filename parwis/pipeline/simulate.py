"""The simulate rule: one algorithm on one data set, over budgets and seeds."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from parwis._util.arrays import Floats
from parwis._util.atomic import save_array, write_text
from parwis._util.streams import random_stream
from parwis.pipeline.job import Job
from parwis.registry import plugins
from parwis.registry.catalogue import bind_algorithm
from parwis.simulation.runner import COLUMNS, is_compiled, run_block
from parwis.simulation.setting import Setting


@dataclass(frozen=True)
class Compilation(Job):
    function: str
    parameters: dict[str, Any]
    output: Path

    def bound(self) -> tuple[Any, dict[str, Any]]:
        function = plugins.load(self.function)
        return function, bind_algorithm(function, self.parameters, self.title)

    @property
    def code_digest(self) -> str:
        """A new value for one job's parameter must not rerun all that share its function."""
        return replace(self, parameters={}).digest


@dataclass(frozen=True)
class Simulation(Compilation):
    stream: tuple[int, str, str]  # the seed, the data set and the algorithm
    blocks: range  # the first run of each
    budgets: list[float]
    setting: Setting
    prior_row: int | None  # among the guesses that came from files
    winner_only: bool
    metrics: dict[str, str]  # the function of each own metric


def precompile(job: Compilation, threads: int) -> None:
    """Fill numba's cache for one function, so that the jobs that share it do not all compile it."""
    function, parameters = job.bound()
    run_block(function, parameters, np.ones(2), budget=0, runs=0, rng=np.random.default_rng(0))
    write_text(job.output, "")


def simulate(job: Simulation, threads: int) -> None:
    truth, extras = np.load(job.inputs[0]), np.load(job.inputs[2])
    prior = job.setting.prior if job.prior_row is None else extras["priors"][job.prior_row]
    job = replace(job, setting=job.setting._replace(prior=prior, voters=extras["voters"]))
    # Compiled code frees the GIL; plain Python needs processes of its own.
    workers = "threads" if is_compiled(job.bound()[0]) and not job.metrics else "processes"
    blocks = Parallel(threads, prefer=workers)(
        delayed(_block)(job, truth, per_item, first)
        for per_item in job.budgets
        for first in job.blocks
    )
    row = np.dtype([(name, float) for name in ("budget_per_item", "run", *COLUMNS, *job.metrics)])
    save_array(job.output, np.concatenate(blocks).view(row)[:, 0])


def _block(job: Simulation, truth: Floats, per_item: float, first: int) -> Floats:
    function, parameters = job.bound()
    metrics = list(map(plugins.load, job.metrics.values()))
    budget, runs = round(per_item * len(truth)), min(job.blocks.step, job.blocks.stop - first)
    rng, conditions = (
        random_stream(*job.stream, budget, first),
        (job.setting, job.winner_only, metrics),
    )
    try:
        rows = run_block(function, parameters, np.array(truth), budget, runs, rng, *conditions)
    except Exception as error:  # described here, as a worker process does not pass on the place
        raise ValueError(plugins.describe(error)) from error
    return np.column_stack([np.full(runs, per_item), first + np.arange(runs), rows])
