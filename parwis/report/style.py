"""One look for every figure, and one colour and marker for each algorithm."""

import textwrap
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from parwis._util.messages import printable
from parwis.experiment import schema
from parwis.experiment.schema import Config

RC: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 9.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8e8e8",
    "lines.linewidth": 1.3,
    "lines.markersize": 4.5,
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
    "savefig.dpi": 160,
    "pdf.fonttype": 42,
    "text.parse_math": False,  # a name such as $x$ is text
}
Z95 = 1.96

# For algorithms whose YAML sets none: Paul Tol's colour-blind-safe "bright" scheme.
_COLORS = ("#EE6677", "#228833", "#4477AA", "#CCBB44", "#66CCEE", "#AA3377")
_MARKERS = ("8", "2", "3", "4", "|")
_DASHES = ("-", "--", ":", "-.")


@dataclass(frozen=True)
class Line:
    algorithm: str
    label: str
    style: dict[str, Any]
    rows: pd.DataFrame

    def mark(self, axes: Axes, x: Any, y: Any) -> None:
        style: dict[str, Any] = self.style | {"linestyle": ""}
        axes.plot(x, y, label=self.label, clip_on=False, **style)

    def draw(self, axes: Axes, x: Any, y: Any, error: Any, **more: Any) -> None:
        """Plot a mean with its 95% band."""
        axes.plot(x, y, label=self.label, **self.style | more)
        color = self.style["color"]
        if len(x) == 1:
            axes.errorbar(x, y, Z95 * error, color=color, capsize=2)
        axes.fill_between(x, y - Z95 * error, y + Z95 * error, color=color, alpha=0.18, lw=0)


def lines(config: Config, table: pd.DataFrame, swept: list[str]) -> Iterator[Line]:
    """Give a line for each algorithm and each combination of swept values that it has."""
    for name, entry in config.algorithm.items():
        rows = table[table["algorithm"] == name]
        if rows.empty:
            continue
        keys = [key for key in swept if rows[key].nunique() > 1]
        groups = rows.groupby(keys, dropna=False) if keys else [((), rows)]
        pick = zlib.crc32(name.encode())
        for place, (values, group) in enumerate(groups):
            settings = [
                f"{key}={value:g}" if isinstance(value, float) else f"{key}={value}"
                for key, value in zip(keys, values, strict=True)
                if not pd.isna(value)
            ]
            color = np.array(mpl.colors.to_rgb(entry.color or _COLORS[pick % len(_COLORS)]))
            marker = entry.marker or _MARKERS[pick % len(_MARKERS)]
            style = {
                "color": tuple(1 - (1 - color) * 0.6 ** (place // len(_DASHES))),
                "marker": marker,
                "markersize": 7 if marker == "*" else RC["lines.markersize"],
                "linestyle": _DASHES[place % len(_DASHES)],
            }
            yield Line(name, ", ".join([entry.label or name, *settings]), style, group)


def title(config: Config, dataset: str, width: int = 34) -> str:
    return textwrap.fill(printable(config.dataset[dataset].label or dataset)[:100], width)


def panel_grid(count: int, columns: int, height: float = 2.35) -> tuple[Figure, list[Axes]]:
    columns = min(columns, count)
    rows = -(-count // columns)
    figure = Figure(figsize=(max(5.5, 3.0 * columns), height * rows + 0.6))
    return figure, [figure.add_subplot(rows, columns, place + 1) for place in range(count)]


def dataset_panels(
    config: Config, spec: schema.Figure, table: pd.DataFrame
) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    """Give each data set a titled panel, with its rows of the table."""
    datasets = spec.datasets or []
    figure, panels = panel_grid(len(datasets), 3 if len(datasets) % 3 == 0 else 4, height=2.6)
    for dataset, axes in zip(datasets, panels, strict=True):
        axes.set_title(title(config, dataset, 30))
    rows = [table[table["dataset"] == dataset] for dataset in datasets]
    return figure, list(zip(panels, rows, strict=True))


def add_legend(figure: Figure) -> None:
    handles = {line.get_label(): line for axes in figure.axes for line in axes.get_lines()}
    handles = {label: line for label, line in handles.items() if not str(label).startswith("_")}
    longest = max((len(str(label)) for label in handles), default=1)
    most = max(1, int(figure.get_figwidth() / (0.6 + 0.065 * longest)))
    rows = max(1, -(-len(handles) // most))
    figure.legend(
        handles=list(handles.values()), loc="outside upper center", ncols=-(-len(handles) // rows)
    )
    figure.set_figheight(figure.get_figheight() + 0.18 * (rows - 1))
