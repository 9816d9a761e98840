"""Gather the runs into an experiment's tables, with the config and versions behind them."""

import json
import platform
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import yaml

from parwis.anomalies.results import anomaly_tables
from parwis.data.write import csv_text
from parwis.files import write_text
from parwis.metrics import METRICS
from parwis.pipeline.cells import Cell, cells_of, results_folder
from parwis.pipeline.schema import Config
from parwis.pipeline.summary import load_runs, mean_and_error
from parwis.pipeline.tables import anomaly_prefix, is_plain, table_names
from parwis.report.claims import claims_table
from parwis.report.savings import savings_table
from parwis.report.verdicts import markdown

FORMAT_VERSION = 1
LIBRARIES = "parwis numpy numba scipy pandas scikit-learn joblib hydra-core snakemake matplotlib"


def run(spec: dict[str, Any], threads: int) -> None:
    config = Config.check(spec["config"])
    cells, folder = cells_of(config), results_folder(config)
    names = table_names(config, cells)
    tables: dict[str, pd.DataFrame] = {}
    if winner := [cell for cell in cells if cell.data.dataset.problem == "winner"]:
        tables |= _winner_tables(folder, winner, names)
    if anomalies := [cell for cell in cells if cell.data.dataset.problem == "anomalies"]:
        prefix = anomaly_prefix(cells)
        tables |= {prefix + name: t for name, t in anomaly_tables(folder, anomalies).items()}

    versions = {"format_version": FORMAT_VERSION, "python": platform.python_version()}
    versions |= {name: version(name) for name in LIBRARIES.split()}
    documents = {"config.yaml": spec["config"], "versions.yaml": versions}
    for name in names:
        if name in documents:
            text = yaml.safe_dump(
                documents[name],
                sort_keys=False,
                allow_unicode=True,
                default_flow_style=None if name == "config.yaml" else False,
            )
        elif name.endswith(".md"):
            text = markdown(tables[name.removesuffix(".md") + ".csv"])
        else:
            text = csv_text(tables[name], digits=6)
        write_text(folder / name, text)


def _winner_tables(folder: Path, cells: list[Cell], names: list[str]) -> dict[str, pd.DataFrame]:
    rows, plain, datasets = [], [], {}
    any_top_k = any(cell.k > 1 for cell in cells)
    metrics = [metric for metric in METRICS if any_top_k or metric != "top_k"]
    for cell in cells:
        runs = load_runs(folder, cell)
        keys = {"dataset": cell.data.name, "algorithm": cell.algorithm}
        swept = cell.data.swept | cell.swept | ({"k": cell.k} if any_top_k else {})
        for budget in cell.budgets:
            point = runs[runs["budget_per_item"] == budget]
            rows.append(keys | {"budget_per_item": budget} | mean_and_error(point, metrics) | swept)
            plain.append(is_plain(cell))
        about = json.loads((folder / "data" / cell.data.key / "about.json").read_text())
        datasets[cell.data.key] = {"dataset": cell.data.name} | about | cell.data.swept

    summary, facts = pd.DataFrame(rows), pd.DataFrame(datasets.values())
    tables = {"summary.csv": summary, "datasets.csv": facts}
    if "savings.csv" in names:
        tables["savings.csv"] = savings_table(summary[np.array(plain)])
    if "claims.csv" in names:
        tables["claims.csv"] = claims_table(summary, np.array(plain), facts)
    return tables
