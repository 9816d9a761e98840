"""A paper's table of results, in Markdown and in LaTeX."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np

from parwis.experiment.cells import Cell
from parwis.experiment.metrics import Metric, metrics_of
from parwis.experiment.schema import Config
from parwis.report.claims import holm
from parwis.report.escaping import latex_text, markdown_text
from parwis.report.labels import algorithm_label, condition_label
from parwis.report.points import Point, difference, points_by_task

PAGE_WIDTH = 70
"""About the characters across an article's page, in a small font."""


class Entry(NamedTuple):
    mean: str
    error: str
    is_bold: bool


class Block(NamedTuple):
    """The results at one budget: a row for each algorithm, and a column for each data set."""

    title: str
    rows: list[str]
    columns: list[tuple[str, list[Entry | None]]]


def paper_tables(config: Config, folder: Path, cells: list[Cell]) -> dict[str, str]:
    metrics, wanted = metrics_of(config, cells[0].data.dataset.problem), config.table
    name = wanted.metric or next(iter(metrics))
    shown = [cell for cell in cells if cell.data.name in (wanted.datasets or config.datasets)]
    tasks, blocks = points_by_task(folder, shown, name), []
    for budget in sorted({budget for _, budget in tasks}, key=lambda budget: budget or 0):
        if budget is None or budget in (wanted.budget_per_item or [budget]):
            columns = [points for (_, other), points in tasks.items() if other == budget]
            blocks.append(_block(config, metrics[name], budget, columns))
    caption = (
        f"{metrics[name].label}, mean ± standard error; "
        f"{'higher' if metrics[name].sign > 0 else 'lower'} is better. Bold: the best of a column, "
        "and those level with it (t tests at 5%, Holm-corrected within the column)."
    )
    return {"table.md": _markdown(caption, blocks), "table.tex": _latex(caption, blocks)}


def _block(config: Config, metric: Metric, budget: float | None, tasks: list[list[Point]]) -> Block:
    cells = {point.line: point.cell for points in tasks for point in points}
    lines = sorted(cells, key=lambda line: cells[line].algorithm != config.reference)
    columns = []
    for points in tasks:
        entries = _entries(points, metric)
        columns.append((condition_label(config, points[0].cell), list(map(entries.get, lines))))
    title = "Method" if budget is None else f"Budget {budget:g}n"
    return Block(title, [algorithm_label(config, cells[line]) for line in lines], columns)


def _entries(points: list[Point], metric: Metric) -> dict[str, Entry]:
    best = max(points, key=lambda point: metric.sign * point.mean)
    others = [point for point in points if point is not best]
    is_behind = holm(np.array([difference(best, point).p for point in others]))
    behind = {point.line for point, is_so in zip(others, is_behind, strict=True) if is_so}
    largest = max(abs(metric.scale * point.mean) for point in points) or 1
    decimals = 1 if metric.scale == 100 else max(0, 2 - math.floor(math.log10(largest)))
    return {
        point.line: Entry(
            f"{metric.scale * point.mean:.{decimals}f}",
            f"{metric.scale * math.sqrt(point.variance):.{decimals}f}" if point.runs > 1 else "",
            point.line not in behind,
        )
        for point in points
    }


def _markdown(caption: str, blocks: list[Block]) -> str:
    def cell(entry: Entry | None) -> str:
        if entry is None:
            return "–"
        mean = f"**{entry.mean}**" if entry.is_bold else entry.mean
        return f"{mean} ± {entry.error}" if entry.error else mean

    lines = [markdown_text(caption)]
    for title, names, columns in blocks:
        rows = [[title, *(markdown_text(head) for head, _ in columns)]]
        rows.append([":--", *["--:"] * len(columns)])
        for row, name in enumerate(names):
            rows.append([markdown_text(name), *(cell(entries[row]) for _, entries in columns)])
        lines += ["", *(f"| {' | '.join(row)} |" for row in rows)]
    return "\n".join(lines) + "\n"


def _latex(caption: str, blocks: list[Block]) -> str:
    """Bare tabulars, so that the paper chooses the float and the caption."""

    def cell(entry: Entry | None) -> str:
        if entry is None:
            return "--"
        mean = entry.mean.replace("-", "$-$")
        mean = rf"\textbf{{{mean}}}" if entry.is_bold else mean
        return rf"{mean}\,{{\scriptsize$\pm${entry.error}}}" if entry.error else mean

    tabulars = []
    for title, names, columns in (part for block in blocks for part in _page_wide(block)):
        head = [title, *(latex_text(head) for head, _ in columns)]
        rows = [
            [latex_text(name), *(cell(entries[row]) for _, entries in columns)]
            for row, name in enumerate(names)
        ]
        first, *body = (" & ".join(row) + r" \\" for row in [head, *rows])
        opening = rf"\begin{{tabular}}{{l{'r' * len(columns)}}}"
        lines = [opening, r"\toprule", first, r"\midrule", *body, r"\bottomrule", r"\end{tabular}"]
        tabulars.append("\n".join(lines))
    comments = f"% Needs the package booktabs. A caption:\n% {latex_text(caption)}\n"
    return comments + "{\\small\\centering\n" + "\n\\par\\medskip\n".join(tabulars) + "\n\\par}\n"


def _page_wide(block: Block) -> list[Block]:
    """Split the columns over as many tables as a page needs."""
    parts, room = list[Block](), 0
    for column in block.columns:
        width = max(len(column[0]), 8) + 3
        if width > room:
            parts.append(block._replace(columns=[]))
            room = PAGE_WIDTH - max(map(len, [block.title, *block.rows]))
        parts[-1].columns.append(column)
        room -= width
    return parts
