"""The reference algorithm against the others: on each data set, and across them."""

import math
from collections import defaultdict
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from parwis.bench.experiment.cells import Cell, slug
from parwis.bench.experiment.outputs import main_metric, metrics_of, reported_metrics
from parwis.bench.experiment.schema import Config
from parwis.bench.report.claims import LEVEL, holm_corrected
from parwis.bench.report.statistics import (
    Contest,
    Point,
    difference,
    point_of,
    points_by_task,
    pooled,
)


class Mean(NamedTuple):
    """The means of the algorithms over the data sets that share a kind of judge and a setting."""

    points: list[Point]  # of logarithms, if the mean is geometric
    is_geometric: bool

    def interval(self, point: Point) -> list[float]:
        """Give the mean, and the ends of its 95% interval."""
        reach = stdtrit(point.runs - 1, 1 - LEVEL / 2) * math.sqrt(point.variance)
        return self.shown([point.mean, point.mean - reach, point.mean + reach])

    def shown(self, values: list[float]) -> list[float]:
        return list(np.exp(values)) if self.is_geometric else values


def table_tasks(
    config: Config, folder: Path, cells: list[Cell], metric: str
) -> dict[Contest, list[Point]]:
    """Give the points at the table's budgets, with seeds pooled."""
    wanted = [*(config.table.budget_per_item or ()), *(config.table.budget or ())]
    tasks = pooled(points_by_task(folder, cells, metric), config.table.pool)
    return {
        task: points for task, points in tasks.items() if not wanted or task[1] in (None, *wanted)
    }


def tuned_cells(config: Config, folder: Path, cells: list[Cell]) -> list[Cell]:
    """Give each algorithm's setting that is best on `table.tune_on`, on the other data sets."""
    if not (tuning := config.table.tune_on):
        return cells
    problem = cells[0].data.dataset.problem
    name = main_metric(config, problem)
    values = defaultdict(list)
    for points in table_tasks(
        config, folder, [c for c in cells if c.data.name in tuning], name
    ).values():
        for point in points:
            values[point.cell.algorithm, point.line].append(_scaled(config, point.mean))
    sign = metrics_of(config, problem)[name].sign
    best = dict(sorted(values, key=lambda key: sign * np.mean(values[key])))
    return [
        cell
        for cell in cells
        if cell.data.name not in tuning
        if not cell.tuned or best.get(cell.algorithm) == slug(cell.algorithm, cell.tuned)
    ]


def means_across(config: Config, tasks: list[list[Point]]) -> list[Mean]:
    """Several budgets of a data set are averaged first. A mean is over what all its lines faced."""
    groups = defaultdict(list)
    for points in tasks:
        cell = points[0].cell
        groups[cell.world, slug("", cell.circumstances), len(points)].append(points)
    means = []
    for group in groups.values():
        cells = {point.line: point.cell for point in group[0]}
        table = pd.DataFrame(
            [{point.line: _scaled(config, point.mean) for point in points} for points in group],
            index=[points[0].cell.data.name for points in group],
        )
        table = table[list(cells)].dropna().groupby(level=0).mean()
        if len(table) > 1:
            points = [point_of(cell, table[line].to_numpy()) for line, cell in cells.items()]
            means.append(Mean(points, is_geometric=config.table.mean == "geometric"))
    return means


def overall_table(config: Config, folder: Path, cells: list[Cell]) -> pd.DataFrame:
    """Give each mean, and the reference's lead over it: at each budget, and over all of them."""
    metric = main_metric(config, cells[0].data.dataset.problem)
    shown = [cell for cell in cells if cell.data.name in (config.table.datasets or config.datasets)]
    by_budget = defaultdict(list)
    for (_, budget), points in table_tasks(config, folder, shown, metric).items():
        by_budget["" if budget is None else points[0].cell.budget_label(budget)].append(points)
    if len(by_budget) > 1:
        by_budget["all"] = [points for tasks in by_budget.values() for points in tasks]
    rows = [
        {"metric": metric, "budget": budget} | row
        for budget, tasks in by_budget.items()
        for mean in means_across(config, tasks)
        for row in _rows(config, mean)
    ]
    return pd.DataFrame(rows, columns=None if rows else ["metric", "budget", "algorithm"])


def _rows(config: Config, mean: Mean) -> list[dict[str, Any]]:
    own = [point for point in mean.points if point.cell.algorithm == config.reference]
    rows = []
    for point in mean.points:
        cell = point.cell
        row = {"algorithm": cell.algorithm, "judge": cell.world, "datasets": point.runs}
        row |= dict(zip(("mean", "low", "high"), mean.interval(point), strict=True))
        if len(own) == 1 and point is not own[0]:
            lead = difference(own[0], point)
            ends = mean.shown([lead.difference, lead.low, lead.high])
            row |= dict(zip(("lead", "lead_low", "lead_high"), ends, strict=True))
            row |= {"p": lead.p, "p_holm": math.nan}
        rows.append(row | cell.circumstances | cell.tuned)
    tested = [row for row in rows if "p_holm" in row]
    for row, p in zip(tested, holm_corrected(np.array([row["p"] for row in tested])), strict=True):
        row["p_holm"] = p
    return rows


def _scaled(config: Config, value: float) -> float:
    if config.table.mean == "arithmetic":
        return value
    if value <= 0:
        raise ValueError(f"table.mean=geometric needs means above 0, and one is {value:g}")
    return math.log(value)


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
