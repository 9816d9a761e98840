"""The figure that every experiment gets: each algorithm's mean rank."""

from pathlib import Path

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from parwis.bench.experiment import schema
from parwis.bench.experiment.cells import Cell, cells_of
from parwis.bench.experiment.metrics import metrics_of
from parwis.bench.report.labels import algorithm_label
from parwis.bench.report.points import points_by_task, shared_tasks
from parwis.bench.report.style import look_of, name_rows, panel_grid


def ranks(config: schema.Config, spec: schema.Figure, folder: Path) -> Figure:
    """A panel for each problem."""
    by_problem: dict[str, list[Cell]] = {}
    for cell in cells_of(config):
        if cell.data.name in (spec.datasets or ()) and cell.algorithm not in spec.without:
            by_problem.setdefault(cell.data.dataset.problem, []).append(cell)
    most = max(len({algorithm_label(config, c) for c in cells}) for cells in by_problem.values())
    figure, panels = panel_grid(spec, len(by_problem), 1, height=0.24 * most + 0.3)
    for axes, (problem, cells) in zip(panels, by_problem.items(), strict=True):
        _panel(axes, config, folder, cells, spec.metric if problem == "winner" else "precision")
    return figure


def _panel(axes: Axes, config: schema.Config, folder: Path, cells: list[Cell], name: str) -> None:
    metric = metrics_of(config, cells[0].data.dataset.problem)[name]
    tasks = list(shared_tasks(points_by_task(folder, cells, name)).values())
    cell_of = {point.line: point.cell for points in tasks for point in points}
    means = pd.DataFrame([{p.line: metric.sign * p.mean for p in points} for points in tasks])
    datasets = pd.Series([points[0].cell.data.name for points in tasks])
    by_dataset = means.rank(axis=1, ascending=False).groupby(datasets).mean()
    overall = by_dataset.mean().sort_values(kind="stable")
    for place, (line, rank) in enumerate(overall.items()):
        look, ticks = look_of(config, cell_of[line].algorithm), by_dataset[line]
        axes.plot(ticks, [place] * len(ticks), "|", color=look["color"], alpha=0.6, ms=7)
        axes.plot(rank, place, **look | {"markersize": look["markersize"] + 2.5})
        axes.text(1.01, place, f"{rank:.1f}", va="center", transform=axes.get_yaxis_transform())
    name_rows(axes, [algorithm_label(config, cell_of[line]) for line in overall.index])
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))
    over = f" over {len(by_dataset)} data sets (ticks)" if len(by_dataset) > 1 else ""
    label = metric.label.removesuffix(" (%)")
    axes.set(xlim=(0.6, len(overall) + 0.4), xlabel=f"{label}: mean rank{over} ↓")
