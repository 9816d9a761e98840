"""The simulate rule: one algorithm on one data set, over budgets and seeds."""

import hashlib
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from parwis._util import plugins
from parwis._util.arrays import Floats
from parwis._util.atomic import save_array, write_text
from parwis._util.digest import text_digest
from parwis._util.plugins import bind_algorithm
from parwis._util.streams import random_stream
from parwis.bench.experiment.source import FunctionSource
from parwis.bench.pipeline.blocks import Blocks
from parwis.bench.pipeline.job import Job
from parwis.bench.simulation.setting import Setting


@dataclass(frozen=True)
class Compilation(Job):
    function: str
    uses: list[dict[str, Any]]  # the parameters of each job that shares it
    output: Path

    @property
    def code_digest(self) -> str:
        """A new value for one job's parameter must not rerun all that share its function."""
        return replace(self, uses=[]).digest


@dataclass(frozen=True)
class Simulation(Job):
    function: str
    parameters: dict[str, Any]
    output: Path
    stream: tuple[int, str, str]  # the seed, the data set and the algorithm
    blocks: range  # the first run of each
    budgets: list[float]
    budget_key: str
    checkpoints: bool
    setting: Setting
    prior_row: int | None  # among the guesses that came from files
    winner_only: bool
    metrics: dict[str, str]  # the function of each own metric
    generator: FunctionSource | None  # of a fresh field for each run
    code: str  # a digest
    store: Blocks


def precompile(job: Compilation, threads: int) -> None:
    """Fill numba's cache for one function, so that the jobs that share it do not all compile it."""
    from parwis.bench.simulation.runner import run_block

    for use in job.uses:
        function, parameters = _bound(job, use)
        run_block(function, parameters, np.ones(2), budget=0, runs=0, rng=np.random.default_rng(0))
    write_text(job.output, "")


def simulate(job: Simulation, threads: int) -> None:
    from joblib import Parallel, delayed

    from parwis.bench.simulation.runner import is_compiled

    truth, extras = np.load(job.inputs[0]), np.load(job.inputs[2])
    prior = job.setting.prior if job.prior_row is None else extras["priors"][job.prior_row]
    job = replace(
        job,
        setting=job.setting._replace(
            prior=prior, **{key: extras[key] for key in ("voters", "features", "is_category")}
        ),
    )
    job.setting.check(
        len(truth), has_scores=truth.ndim == 1, has_voters=len(job.setting.voters) > 0
    )
    # Compiled code frees the GIL; plain Python needs processes of its own.
    is_free = is_compiled(plugins.load(job.function)) and not job.metrics
    task = _task_digest(job, truth)
    runs_at = [job.budgets] if job.checkpoints else [[budget] for budget in job.budgets]
    blocks = Parallel(threads, prefer="threads" if is_free else "processes")(
        delayed(_block)(job, task, truth, budgets, first)
        for budgets in runs_at
        for first in job.blocks
    )
    save_array(job.output, np.concatenate(blocks))


def _task_digest(job: Simulation, truth: Floats) -> str:
    """Of all that decides a run, but for its budget and its block."""
    parts = job.code, job.function, sorted(job.parameters.items()), job.stream, job.blocks.step
    rest = job.winner_only, job.metrics, job.generator, truth, *job.setting
    spelt = [
        (part.shape, hashlib.sha256(part.tobytes()).hexdigest())
        if isinstance(part, np.ndarray)
        else part
        for part in (*parts, *rest)
    ]
    return text_digest(repr(spelt))


def _block(job: Simulation, task: str, truth: Floats, budgets: list[float], first: int) -> Any:
    """Run at the last of these budgets. The others are checkpoints, with only their regret."""
    from parwis.bench.simulation.runner import COLUMNS

    n, runs = len(truth), min(job.blocks.step, job.blocks.stop - first)
    counts = [round(budget if job.budget_key == "budget" else budget * n) for budget in budgets]
    earlier = sorted(set(counts[:-1]))
    more = partial(_more_runs, job, truth, counts[-1], tuple(earlier), first)
    rows = job.store.rows(text_digest(repr((task, counts[-1], earlier, first))), runs, more)
    ours, owns, curves = np.split(rows.T, [len(COLUMNS), len(COLUMNS) + len(job.metrics)])
    measured = dict(zip(COLUMNS, ours, strict=True))
    measured |= _certificates(job, measured, counts[-1]) | dict(zip(job.metrics, owns, strict=True))

    keys = dict.fromkeys(["budget_per_item", job.budget_key, "run", *measured])
    table = np.full((len(budgets), runs), np.nan, [(key, float) for key in keys])
    for name, values in measured.items():
        table[name][-1] = values
    for place, count in enumerate(counts[:-1]):
        table["cumulative_regret"][place] = curves[earlier.index(count)]
    table["run"], table["budget_per_item"] = first + np.arange(runs), np.c_[counts] / n
    table[job.budget_key] = np.c_[budgets]
    return table.ravel()


def _more_runs(
    job: Simulation,
    truth: Floats,
    budget: int,
    checkpoints: tuple[int, ...],
    first: int,
    runs: int,
    state: dict[str, Any],
) -> tuple[Floats, dict[str, Any]]:
    from parwis.bench.simulation.runner import Bookmark, run_block

    function, parameters = _bound(job, job.parameters)
    setting, bookmark = (
        job.setting._replace(checkpoints=checkpoints),
        Bookmark(job.blocks.step, state),
    )
    is_whole = bookmark.runs + runs == bookmark.size
    try:
        if job.generator:
            setting = setting._replace(fields=_fields(job, job.generator, len(truth), first))
        rows = run_block(
            function,
            parameters,
            np.array(truth),
            budget,
            runs,
            random_stream(*job.stream, budget, first),
            setting=setting,
            winner_only=job.winner_only,
            own_metrics=list(map(plugins.load, job.metrics.values())),
            bookmark=bookmark,
        )
    except Exception as error:  # described here, as a worker process does not pass on the place
        raise ValueError(plugins.describe(error)) from error
    return rows, {} if is_whole else bookmark.state


def _fields(job: Simulation, generator: FunctionSource, n: int, first: int) -> Floats:
    """Give a block's fields. Run i has the same one for every algorithm and budget."""
    rng = random_stream(*job.stream[:2], generator.parameters.get("seed"), "fields", first)
    function = plugins.load(generator.function)
    parameters = plugins.bind(function, {"seed": 0} | generator.parameters, job.title, skip=0)
    seeds = rng.integers(2**32, size=job.blocks.step).tolist()
    fields = [np.asarray(function(**parameters | {"seed": seed}), float) for seed in seeds]
    if not all(row.shape == (n,) and np.isfinite(row).all() and row.min() > 0 for row in fields):
        raise ValueError(f"with fresh: true, every seed must give {n} finite scores above 0")
    return np.array([row / row.max() for row in fields])


def _certificates(job: Simulation, measured: dict[str, Floats], budget: int) -> dict[str, Floats]:
    is_certified = measured["certified"] > 0
    is_capped = (measured["comparisons"] >= budget) & ~is_certified
    if not job.parameters.get("certify"):
        nothing = np.full(len(is_capped), np.nan)
        return {"certified": nothing, "wrong": nothing, "capped": 1.0 * is_capped}
    is_beaten = measured["simple_regret"] > job.parameters.get("margin", 0) + 1e-9
    return {"wrong": 1.0 * (is_certified & is_beaten), "capped": 1.0 * is_capped}


def _bound(job: Compilation | Simulation, parameters: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
    function = plugins.load(job.function)
    return function, bind_algorithm(function, parameters, job.title)
