"""The reference algorithm against each of the others."""

from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd

from parwis.bench.experiment.cells import Cell
from parwis.bench.experiment.metrics import reported_metrics
from parwis.bench.experiment.schema import Config
from parwis.bench.report.claims import holm_corrected
from parwis.bench.report.points import difference, points_by_task


def contrasts_table(config: Config, folder: Path, cells: list[Cell]) -> pd.DataFrame:
    """`difference` is the reference's mean less the other's. Each metric is a family of tests."""
    rows, swept = list[dict[str, Any]](), []
    for metric in reported_metrics(config, cells):
        measured = [cell for cell in cells if metric != "top_k" or cell.wants_top_k]
        for (_, budget), points in points_by_task(folder, measured, metric).items():
            ours = [point for point in points if point.cell.algorithm == config.reference]
            rivals = [point for point in points if point.cell.algorithm != config.reference]
            for own, rival in product(ours, rivals):
                keys = {"dataset": rival.cell.data.name, "algorithm": rival.cell.algorithm}
                keys |= {"reference": own.cell.algorithm}
                task = {} if budget is None else {rival.cell.budget_key: budget}
                rows.append({**keys, **task, "metric": metric, **difference(own, rival)._asdict()})
                settings = {f"reference.{key}": value for key, value in own.cell.tuned.items()}
                swept.append(rival.cell.circumstances | rival.cell.tuned | settings)
    table = pd.DataFrame(rows)
    table["p_holm"] = table.groupby("metric")["p"].transform(lambda p: holm_corrected(p.to_numpy()))
    return table.join(pd.DataFrame(swept), rsuffix=".swept")
