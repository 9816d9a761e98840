"""Which figures an experiment draws."""

import re

from parwis._util.messages import unknown
from parwis.experiment.cells import Cell, slug
from parwis.experiment.schema import ANOMALY_FIGURES, Config, Figure
from parwis.experiment.tables import table_names
from parwis.registry.catalogue import Algorithm

MARKERS = tuple(".ov^<>12348spP*hH+xXDd|_")


def figures_of(config: Config, cells: list[Cell]) -> dict[str, Figure]:
    """Keep the figures that have something to show; give every other data set its own."""
    for name, entry in config.algorithm.items():
        _check_style(name, entry)
    figures, shown = {}, set()
    has_savings = "savings.csv" in table_names(config, cells)
    for name, figure in config.figures.items():
        if figure is None or (figure.kind == "savings" and not has_savings):
            continue
        drawn = [cell for cell in cells if _is_drawn(cell, figure)]
        axes = {"budget_per_item", *(key for c in drawn for key in c.swept | c.data.swept)}
        if figure.kind == "guarantee":
            figures[name] = figure
        elif drawn and figure.x in axes:
            present = dict.fromkeys(cell.data.name for cell in drawn)
            datasets = [dataset for dataset in figure.datasets or present if dataset in present]
            figures[name] = figure.model_copy(update={"datasets": datasets})
            if figure.kind != "savings":
                shown.update(datasets)
        elif drawn and not any(figure.x in cell.data.parameters for cell in drawn):
            raise ValueError(f"figures.{name}.x: {unknown('swept key', figure.x, axes)}")
    for cell in cells:
        if cell.data.name not in shown and cell.data.dataset.problem == "winner":
            figures.setdefault(slug(cell.data.name), Figure(datasets=[cell.data.name]))
    return figures


def _is_drawn(cell: Cell, figure: Figure) -> bool:
    problem = "anomalies" if figure.kind in ANOMALY_FIGURES else "winner"
    if cell.data.dataset.problem != problem or cell.algorithm in figure.without:
        return False
    if figure.datasets is not None:
        return cell.data.name in figure.datasets
    return cell.data.dataset.based_on is None or problem == "anomalies"


def _check_style(name: str, entry: Algorithm) -> None:
    # Without matplotlib, which would add a second to every start.
    if entry.color is not None and not re.fullmatch(r"#[0-9a-fA-F]{6}", entry.color):
        raise ValueError(f'algorithm.{name}.color={entry.color!r} should look like "#0072B2"')
    if entry.marker is not None and entry.marker not in MARKERS:
        raise ValueError(f"algorithm.{name}: {unknown('marker', entry.marker, MARKERS)}")
