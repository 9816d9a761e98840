"""The aggregate rule: write an experiment's tables, with the config and versions behind them."""

import platform
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

import yaml

from parwis._util.atomic import write_text
from parwis.experiment.cells import cells_of, results_folder
from parwis.experiment.schema import Config
from parwis.experiment.tables import anomaly_prefix, table_names
from parwis.pipeline.job import Job

FORMAT_VERSION = 1
LIBRARIES = "parwis numpy numba scipy pandas scikit-learn joblib hydra-core snakemake matplotlib"


@dataclass(frozen=True)
class Aggregation(Job):
    config: Config


def aggregate(job: Aggregation, threads: int) -> None:
    from parwis.io.write import csv_text
    from parwis.report.claims import markdown
    from parwis.report.tables import anomaly_tables, winner_tables

    cells, folder = cells_of(job.config), results_folder(job.config)
    names, tables = table_names(job.config, cells), dict[str, Any]()
    if winner := [cell for cell in cells if cell.data.dataset.problem == "winner"]:
        tables |= winner_tables(folder, winner, names)
    if anomalies := [cell for cell in cells if cell.data.dataset.problem == "anomalies"]:
        prefix = anomaly_prefix(cells)
        tables |= {prefix + name: t for name, t in anomaly_tables(folder, anomalies).items()}
    for name in names:
        if name.endswith(".csv"):
            write_text(folder / name, csv_text(tables[name], digits=6))
        elif name.endswith(".md"):
            write_text(folder / name, markdown(tables[name.removesuffix(".md") + ".csv"]))

    settings = job.config.model_dump(mode="json", exclude_unset=True)
    text = yaml.safe_dump(settings, sort_keys=False, allow_unicode=True, default_flow_style=None)
    write_text(folder / "config.yaml", text)
    versions = {"format_version": FORMAT_VERSION, "python": platform.python_version()}
    versions |= {name: version(name) for name in LIBRARIES.split()}
    write_text(folder / "versions.yaml", yaml.safe_dump(versions, sort_keys=False))
