"""The scores of a user's items, with their intervals."""

from pathlib import Path

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import AutoLocator, LogLocator, NullLocator

from parwis._util.atomic import replacing
from parwis._util.look import RC
from parwis._util.messages import printable

MOST_ITEMS = 60


def draw_scores(table: pd.DataFrame, title: str, path: Path) -> None:
    shown = table.head(MOST_ITEMS)
    rows, names = np.arange(len(shown)), [printable(name) for name in shown.index]
    label = "Score, relative to the best"
    if len(shown) < len(table):
        title += f": the best {len(shown)} of {len(table):,}"
    with mpl.rc_context(RC):
        figure = Figure(figsize=(7, 1.1 + 0.19 * len(shown)))
        axes = figure.add_subplot()
        if "low" in shown:
            axes.hlines(rows, shown["low"], shown["high"], color="#4477AA", alpha=0.5, lw=2)
            label += ", with its 95% interval"
        axes.plot(shown["score"], rows, "o", color="#4477AA")
        axes.set(xscale="log", xlabel=label, ylim=(len(shown) - 0.3, -0.7))
        low, high = axes.get_xlim()
        steps = (1, 2, 5) if high / low < 300 else (1,)
        axes.xaxis.set_major_locator(LogLocator(subs=steps) if high / low > 4 else AutoLocator())
        axes.xaxis.set_major_formatter("{x:g}")
        axes.xaxis.set_minor_locator(NullLocator())
        axes.set_yticks(
            rows, [name if len(name) <= 45 else f"{name[:28]}…{name[-16:]}" for name in names]
        )
        figure.suptitle(printable(title), fontweight="bold")
        with replacing(path) as scratch:
            figure.savefig(scratch)
