"""Expand a config's sweeps into variants of data sets, and the cells that run on them."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from parwis._util.validation import checked, checked_k
from parwis.bench.experiment.schema import Config, Dataset, Sweep
from parwis.bench.simulation.setting import Setting
from parwis.parameters import Budget, Correlation, Faults, Group, Wanted

MAX_JOBS = 10_000
"""For one algorithm on one data set."""


def slug(name: str, swept: Mapping[str, Any] | None = None) -> str:
    """Make a safe and distinct file name. No commas: they split a cluster job's wildcard."""
    text = "+".join([name, *(f"{key}={value}" for key, value in (swept or {}).items())])
    safe = re.sub(r"[^A-Za-z0-9_.+=-]+|^[.+=-]", "_", text)[:120]
    return text if safe == text else f"{safe}-{hashlib.sha256(text.encode()).hexdigest()[:6]}"


def sweep(values: Mapping[str, Any]) -> Iterator[tuple[dict[str, Any], dict[str, Any]]]:
    """Yield each combination of the lists' values, with the part of it that varies."""
    lists = {key: value if isinstance(value, list) else [value] for key, value in values.items()}
    for key, options in lists.items():
        if not options or any(options.count(option) > 1 for option in options):
            raise ValueError(f"{key}={options} is not valid: a sweep lists each value once")
    for combination in product(*lists.values()):
        chosen = dict(zip(lists, combination, strict=True))
        yield chosen, {key: value for key, value in chosen.items() if len(lists[key]) > 1}


def setting(config: Config, dataset: Dataset, key: str, required: bool = True) -> Any:
    """A data set that sets a key overrules the experiment; with null too, unless it is required."""
    value = getattr(dataset, key)
    if value is None and (required or key not in dataset.model_fields_set):
        value = getattr(config, key)
    if value is None and required:
        raise ValueError(f"{key} is missing")
    return value


@dataclass(frozen=True)
class Variant:
    """A data set with one value for each of its parameters."""

    name: str
    dataset: Dataset
    parameters: dict[str, Any]
    truth: str
    swept: dict[str, Any]
    prior_files: list[str]

    @property
    def key(self) -> str:
        return slug(self.name, self.swept)


@dataclass(frozen=True)
class Cell:
    """One algorithm on one variant, over all budgets: a line in a figure."""

    data: Variant
    algorithm: str
    parameters: dict[str, Any]
    k: Wanted
    judge: Faults
    group: int
    prior: float | str | None  # the correlation of a generated guess, or a file
    budgets: list[float]
    budget_key: str  # budget for counts, and budget_per_item for multiples of n
    checkpoints: bool  # one run at the largest budget also stands for the smaller ones
    runs: int
    swept: dict[str, Any]
    tuned: dict[str, Any]  # the part of `swept` that belongs to the algorithm
    block: int  # the runs that share one random stream
    runs_per_job: int

    @property
    def world(self) -> str:
        if self.judge.fixed or self.data.truth == "answers":
            return "fixed"
        return "coins" if self.data.truth in ("fit", "given") else "panel"

    @property
    def setting(self) -> Setting:
        """Without what a data set's files add to it: real voters, and a real guess."""
        prior = None if self.prior is None or isinstance(self.prior, str) else float(self.prior)
        return Setting(self.k, self.judge, self.group, prior)

    @property
    def circumstances(self) -> dict[str, Any]:
        """The swept keys that are no parameter of the algorithm."""
        own = {key: value for key, value in self.swept.items() if key not in self.tuned}
        return self.data.swept | own

    @property
    def condition(self) -> str:
        """Cells of one condition face the same task, so they can be compared."""
        return slug(self.data.name, self.circumstances)

    @property
    def wants_top_k(self) -> bool:
        return self.k not in (1, "all")

    @property
    def certifies(self) -> bool:
        return bool(self.parameters.get("certify"))

    def budget_label(self, budget: float) -> str:
        return f"{budget:,.0f}" if self.budget_key == "budget" else f"{budget:g}n"

    def answers_in_a_run(self, n: int) -> float:
        """Count them over all budgets."""
        total = max(self.budgets) if self.checkpoints else sum(self.budgets)
        return total if self.budget_key == "budget" else n * total

    def parts(self, folder: Path) -> dict[Path, range]:
        """For each job, its file and the first run of each of its blocks."""
        kind = "runs" if self.data.dataset.problem == "winner" else "trials"
        stem = folder / kind / self.data.key / slug(self.algorithm, self.swept)
        step = self.runs_per_job
        return {
            Path(f"{stem}.{first // step}.npy"): range(
                first, min(first + step, self.runs), self.block
            )
            for first in range(0, self.runs, step)
        }


def results_folder(config: Config) -> Path:
    return Path("results", config.name)


def cells_of(config: Config) -> list[Cell]:
    found: list[Cell] = []
    for name, dataset in config.dataset.items():
        values = dataset.parameters | {"truth": setting(config, dataset, "truth")}
        files = [prior for prior in _priors(config, dataset) if isinstance(prior, str)]
        for parameters, swept in sweep(values):
            truth = parameters.pop("truth")
            found += _cells_on(config, Variant(name, dataset, parameters, truth, swept, files))
    if not found and config.datasets:
        raise ValueError(
            f"none of the algorithms {', '.join(config.algorithms)} "
            f"runs on any of the data sets {', '.join(config.datasets)}"
        )
    return found


def _priors(config: Config, dataset: Dataset) -> list[float | str | None]:
    prior = setting(config, dataset, "prior", required=False)
    priors = prior if isinstance(prior, list) else [prior]
    for value in priors:
        checked(str if isinstance(value, str) else Correlation | None, value, "prior")
    return priors


def _cells_on(config: Config, data: Variant) -> Iterator[Cell]:
    dataset, is_winner = data.dataset, data.dataset.problem == "winner"
    block = config.runs_per_seed if is_winner else 1
    group, counts, checkpoints = (
        setting(config, dataset, key, required=False) for key in ("group", "budget", "checkpoints")
    )
    counts = dataset.budget if dataset.budget_per_item else counts
    counts = checked(Sweep[Budget] | None, counts, "budget")
    budgets = sorted(set(counts or setting(config, dataset, "budget_per_item")))
    conditions = {"k": [checked_k(k) for k in setting(config, dataset, "k")]}
    if (groups := checked(Sweep[Group], 2 if group is None else group, "group")) != [2]:
        conditions["group"] = groups
    if (priors := _priors(config, dataset)) != [None]:
        conditions["prior"] = priors
    for judge in (config.judge, dataset.judge):
        conditions |= {f"judge.{key}": values for key, values in judge.items() if values}
    for name, algorithm in config.algorithm.items():
        if algorithm.problem != dataset.problem or name in dataset.without:
            continue
        runs = dataset.runs or setting(config, dataset, "runs") * config.runs_times.get(name, 1)
        per_job = config.seeds_per_job * block if config.seeds_per_job else runs
        if runs > MAX_JOBS * per_job:
            raise ValueError(f"runs={runs} makes over {MAX_JOBS:,} jobs; raise seeds_per_job")
        for (chosen, varied), (values, tuned) in product(
            sweep(conditions if is_winner else {"k": 1}), sweep(algorithm.parameters)
        ):
            k, group, prior = chosen["k"], chosen.get("group", 2), chosen.get("prior")
            faults = {key.removeprefix("judge."): v for key, v in chosen.items() if "." in key}
            faulty = checked(Faults, faults, "judge")
            if (k == 1 or not algorithm.winner_only) and (group == 2 or algorithm.takes_groups):
                # A parameter that shares its name with another swept key keeps its own column.
                taken = {*conditions, *data.swept}
                own = {f"{name}.{key}" if key in taken else key: v for key, v in tuned.items()}
                yield Cell(
                    data=data,
                    algorithm=name,
                    parameters=values,
                    k=k,
                    judge=faulty,
                    group=group,
                    prior=prior,
                    budgets=budgets,
                    budget_key="budget" if counts else "budget_per_item",
                    checkpoints=checked(bool, checkpoints or False, "checkpoints"),
                    runs=runs,
                    swept=varied | own,
                    tuned=own,
                    block=block,
                    runs_per_job=per_job,
                )


def parts_of(config: Config, measurement: str) -> dict[Path, dict[str, Any]]:
    """Give the file and the parameters of each of a measurement's jobs."""
    keys, folder = config.measurements[measurement], results_folder(config) / "parts"
    assert keys is not None
    values = keys.parameters | ({"dataset": config.datasets} if keys.for_datasets else {})
    return {
        folder / f"{slug(measurement, swept)}.csv": parameters
        for parameters, swept in sweep(values)
    }
