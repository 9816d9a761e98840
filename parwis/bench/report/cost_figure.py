"""What a guess and groups save, by two measures of cost."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from parwis.bench.experiment import schema
from parwis.bench.experiment.cells import Cell, cells_of
from parwis.bench.report.labels import algorithm_label
from parwis.bench.report.points import points_by_task
from parwis.bench.report.style import Line, add_legend, look_of, panel_grid, title

_AXES = ("Questions asked, per item", "Items shown, per item")


def costs(config: schema.Config, spec: schema.Figure, folder: Path) -> Figure:
    """A column for each data set. A group costs one question, but shows more items."""
    datasets, cells = spec.datasets or [], cells_of(config)
    figure, panels = panel_grid(spec, 2 * len(datasets), len(datasets))
    for column, dataset in enumerate(datasets):
        own = [c for c in cells if c.data.name == dataset and c.algorithm not in spec.without]
        for row, axes in enumerate(panels[column :: len(datasets)]):
            for cell in own:
                points = [p for (p,) in points_by_task(folder, [cell], "recovery").values()]
                mean, variance = 100 * np.array([(p.mean, 100 * p.variance) for p in points]).T
                cost = np.array(cell.budgets) * (cell.group if row else 1)
                _line(config, cell).draw(axes, cost, mean, np.sqrt(variance))
            axes.set(xlabel=_AXES[row], ylabel="Recovery (%) ↑", xlim=(0, None), ylim=(0, None))
            axes.set_title(_title(config, own[0], dataset) if row == 0 else "")
    add_legend(figure, spec)
    return figure


def _line(config: schema.Config, cell: Cell) -> Line:
    """The colour tells the algorithm, and the dashes how it asks."""
    how = [f"{cell.group} at a time"]
    if cell.prior is not None:
        how.append(
            "with a guess" if isinstance(cell.prior, str) else f"guess of r = {cell.prior:g}"
        )
    dashes = "-" if cell.group > 2 else ":" if cell.prior is None else "--"
    look = look_of(config, cell.algorithm) | {"linestyle": dashes}
    return Line(cell.algorithm, ", ".join([algorithm_label(config, cell), *how]), look, None)


def _title(config: schema.Config, cell: Cell, dataset: str) -> str:
    if cell.data.truth != "voters":
        return title(config, dataset)
    return (
        f"{title(config, dataset)}, {'real voters' if config.source == 'raw' else 'fitted scores'}"
    )
