"""From an experiment's runs to its tables, for either problem."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from parwis.bench.experiment.cells import Cell
from parwis.bench.experiment.metrics import reported_metrics
from parwis.bench.experiment.schema import Config
from parwis.bench.experiment.tables import is_plain
from parwis.bench.report.lower_bound import lower_bound
from parwis.bench.report.runs import runs_of
from parwis.bench.report.savings import savings_table
from parwis.bench.report.winner_claims import winner_claims
from parwis.bench.simulation.metrics import METRICS


def winner_tables(
    config: Config, folder: Path, cells: list[Cell], names: list[str]
) -> dict[str, pd.DataFrame]:
    rows, later, plain, datasets = [], [], [], {}
    added = [name for name in reported_metrics(config, cells) if name not in METRICS]
    any_top_k = any(cell.wants_top_k for cell in cells)
    metrics = [metric for metric in METRICS if any_top_k or metric != "top_k"]
    for cell in cells:
        runs = runs_of(folder, cell)
        about = json.loads((folder / "data" / cell.data.key / "about.json").read_text())
        keys = {"dataset": cell.data.name, "algorithm": cell.algorithm}
        swept = cell.data.swept | cell.swept
        if any_top_k or "k" in swept:
            swept["k"] = about["items"] if cell.k == "all" else cell.k  # the column stays numbers
        bound = {"lower_bound": lower_bound(folder, cell)} if cell.certifies else {}
        for budget in cell.budgets:
            point = runs[runs[cell.budget_key] == budget]
            per_item = {"budget_per_item": point["budget_per_item"][0]}
            rows.append(keys | per_item | mean_and_error(point, metrics) | swept)
            rows[-1] |= {cell.budget_key: budget} | bound
            later.append(mean_and_error(point, added))
            plain.append(is_plain(cell))
        del about["digest"], about["read_as"]
        datasets[cell.data.key] = {"dataset": cell.data.name} | about | cell.data.swept

    # Regrets and own metrics come last, so that the other columns keep their places.
    summary = pd.DataFrame(rows).join(pd.DataFrame(later).drop(columns="runs"))
    facts = pd.DataFrame(datasets.values())
    tables = {"summary.csv": summary, "datasets.csv": facts}
    if "savings.csv" in names:
        tables["savings.csv"] = savings_table(summary[np.array(plain)])
    if "claims.csv" in names:
        tables["claims.csv"] = winner_claims(summary, np.array(plain), facts)
    return tables


def anomaly_tables(folder: Path, cells: list[Cell]) -> dict[str, pd.DataFrame]:
    # scipy.stats is slow to import, and most experiments do not need it.
    from parwis.bench.report.anomaly_claims import BETTER, anomaly_claims, beside_the_poster

    rows, timings, curves, plain = [], [], [], []
    for cell in cells:
        runs, swept = runs_of(folder, cell), cell.data.swept | cell.swept
        keys = {"dataset": cell.data.name, "algorithm": cell.algorithm}
        found = runs["found"]
        facts = {"family": cell.data.dataset.family or "own", "rounds": found.shape[1]}
        rows.append(keys | facts | mean_and_error(runs, BETTER) | swept)
        timings.append(keys | mean_and_error(runs, ["update_ms"]) | swept)
        curve = {"round": 1 + np.arange(found.shape[1]), "found": found.mean(axis=0)}
        curves.append(pd.DataFrame(keys | curve | {"found_se": pd.DataFrame(found).sem()} | swept))
        plain.append(not swept)
    summary = pd.DataFrame(rows)
    means = summary[np.array(plain)]
    return {
        "summary.csv": summary,
        "timing.csv": pd.DataFrame(timings),
        "curves/found.csv": pd.concat(curves),
        "wilcoxon.csv": beside_the_poster(means),
        "claims.csv": anomaly_claims(means),
    }


def mean_and_error(runs: NDArray[Any], metrics: Iterable[str]) -> dict[str, Any]:
    row: dict[str, Any] = {"runs": len(runs)}
    for metric in metrics:
        spread = runs[metric].std(ddof=1) if len(runs) > 1 else np.nan
        row |= {metric: runs[metric].mean(), f"{metric}_se": spread / np.sqrt(len(runs))}
    return row
