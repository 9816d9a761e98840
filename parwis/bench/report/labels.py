"""Name algorithms, data sets and swept values as a reader would."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from parwis._util.messages import printable
from parwis.bench.experiment.cells import Cell
from parwis.bench.experiment.schema import Config

_KEYS = {
    "budget_per_item": "budget",
    "judge.error": "error rate",
    "judge.first": "pull to the first",
    "judge.tie": "tie rate",
    "alpha": "α",
    "beta": "β",
    "gamma": "γ",
    "delta": "δ",
    "epsilon": "ε",
}
_VALUES = {
    ("truth", "fit"): "BTL fit",
    ("truth", "empirical"): "observed rates",
    ("truth", "answers"): "observed answers",
    ("truth", "voters"): "voters",
    ("judge.fixed", True): "fixed judge",
    ("judge.fixed", False): "fresh answers",
}


def key_label(key: str) -> str:
    return _KEYS.get(key) or key.rpartition(".")[2].replace("_", " ")


def with_settings(name: str, settings: Mapping[str, Any]) -> str:
    parts = [printable(name)]
    for key, value in settings.items():
        if key == "group" and isinstance(value, int | float) and value == value:
            parts.append("pairs" if value == 2 else f"best of {value:g}")
        elif key == "prior" and isinstance(value, str):
            parts.append("with a guess")
        elif pd.isna(value) is not True:
            text = f"{value:g}" if isinstance(value, float) else printable(str(value))
            unit = "n" if key == "budget_per_item" else ""
            worded = _VALUES.get((key, value)) if isinstance(value, str | bool) else None
            parts.append(worded or f"{key_label(key)} = {text}{unit}")
    return ", ".join(parts)


def algorithm_label(config: Config, cell: Cell) -> str:
    return with_settings(config.algorithm[cell.algorithm].label or cell.algorithm, cell.tuned)


def condition_label(config: Config, cell: Cell) -> str:
    return with_settings(config.dataset[cell.data.name].label or cell.data.name, cell.circumstances)
