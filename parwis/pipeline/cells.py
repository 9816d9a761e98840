"""Expand a config's sweeps into conversions, and into the cells that are simulated on them."""

import hashlib
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import Any

from parwis.pipeline.schema import Config, Dataset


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


def setting(config: Config, dataset: Dataset, key: str) -> Any:
    for holder in (dataset, config):
        group, _, name = key.rpartition(".")
        if (value := getattr(getattr(holder, group) if group else holder, name)) is not None:
            return value
    raise ValueError(f"{key} is missing")


@dataclass(frozen=True)
class Conversion:
    """A data set with one value for each of its parameters."""

    name: str
    dataset: Dataset
    parameters: dict[str, Any]
    truth: str
    swept: dict[str, Any]

    @property
    def key(self) -> str:
        return slug(self.name, self.swept)


@dataclass(frozen=True)
class Cell:
    """One algorithm on one conversion, over all budgets: a line in a figure."""

    data: Conversion
    algorithm: str
    parameters: dict[str, Any]
    k: int
    judge: dict[str, float]
    budgets: list[float]
    runs: int
    swept: dict[str, Any]
    parts: list[list[tuple[int, int]]]  # for each job, its seeds' first run and number of runs

    def part_keys(self) -> list[str]:
        stem = f"{self.data.key}/{slug(self.algorithm, self.swept)}"
        return [f"{stem}.{number}" for number in range(len(self.parts))]


def results_folder(config: Config) -> Path:
    return Path("results", config.name)


def cells_of(config: Config) -> list[Cell]:
    found: list[Cell] = []
    for name, dataset in config.dataset.items():
        for values, swept in sweep(
            dataset.parameters | {"truth": setting(config, dataset, "truth")}
        ):
            truth = values.pop("truth")
            found += _cells_on(config, Conversion(name, dataset, values, truth, swept))
    if not found:
        raise ValueError(
            f"none of the algorithms {', '.join(config.algorithms)} "
            f"runs on any of the data sets {', '.join(config.datasets)}"
        )
    return found


def _cells_on(config: Config, data: Conversion) -> Iterator[Cell]:
    dataset, is_winner = data.dataset, data.dataset.problem == "winner"
    runs, block = setting(config, dataset, "runs"), config.runs_per_seed if is_winner else 1
    seeds = [(first, min(block, runs - first)) for first in range(0, runs, block)]
    step = config.seeds_per_job or len(seeds)
    parts = [seeds[start : start + step] for start in range(0, len(seeds), step)]
    budgets = sorted(set(setting(config, dataset, "budget_per_item")))
    conditions = {
        key: setting(config, dataset, key)[: None if is_winner else 1]
        for key in ("k", "judge.error", "judge.first", "judge.tie")
    }
    for name, algorithm in config.algorithm.items():
        if algorithm.problem != dataset.problem or name in dataset.without:
            continue
        for (chosen, varied), (values, tuned) in product(
            sweep(conditions), sweep(algorithm.parameters)
        ):
            judge = {key.removeprefix("judge."): v for key, v in chosen.items() if key != "k"}
            if chosen["k"] == 1 or not algorithm.winner_only:
                # A parameter that shares its name with another swept key keeps its own column.
                taken = {*conditions, *data.swept}
                swept = varied | {f"{name}.{k}" if k in taken else k: v for k, v in tuned.items()}
                yield Cell(data, name, values, chosen["k"], judge, budgets, runs, swept, parts)
