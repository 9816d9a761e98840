"""Read back what an experiment wrote: its single runs, and its tables."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from parwis._util.catalogue import read_yaml
from parwis._util.paths import checked_path
from parwis.bench.experiment.cells import Cell, cells_of, parts_of
from parwis.bench.experiment.outputs import EXTRA, reported_metrics
from parwis.bench.experiment.schema import Config, Figure
from parwis.tables.write import unguarded


def load_runs(experiment: str | Path = "paper") -> pd.DataFrame:
    """Give a row for each run of an experiment that the pipeline has run.

    Parameters
    ----------
    experiment : str or Path
        Its name, or its folder in results/.

    Returns
    -------
    DataFrame
        `dataset`, `algorithm`, the swept keys, the metrics, the item `chosen`, and `seconds`.

    Examples
    --------
    After ``parwis reproduce experiment=smoke datasets=[sushi-a] algorithms=[select]``:

    >>> parwis.load_runs("smoke")["algorithm"].unique().tolist()
    ['select']
    """
    given = checked_path(experiment, "experiment")
    places = ["results" / given, given]
    folder = next((place for place in places if (place / "config.yaml").is_file()), None)
    if folder is None:
        raise ValueError(f"{experiment}: no such results, here or in results/; run it first")
    config = Config.check(read_yaml(folder / "config.yaml"), str(folder))
    if not (cells := cells_of(config)):
        raise ValueError(f"{folder} holds only measurements, and no single runs")
    try:
        table = pd.concat([_frame(folder, cell) for cell in cells], ignore_index=True)
    except FileNotFoundError:
        raise ValueError(f"{folder} holds tables, but not their runs; run it again") from None
    unused = [] if any(cell.wants_top_k for cell in cells) else ["top_k"]
    unused += EXTRA.keys() - {"comparisons", *reported_metrics(config, folder, cells)}
    if not any(cell.certifies for cell in cells) and "certified" not in config.metrics:
        unused.append("certified")
    return table.drop(columns=unused, errors="ignore")


def measured(config: Config, measurement: str) -> pd.DataFrame:
    return pd.concat(map(pd.read_csv, parts_of(config, measurement)), ignore_index=True)


def runs_of(folder: Path, cell: Cell) -> NDArray[Any]:
    return np.concatenate([np.load(file) for file in cell.parts(folder)])


def _frame(folder: Path, cell: Cell) -> pd.DataFrame:
    runs = runs_of(folder, cell)
    columns = {name: runs[name] for name in runs.dtype.names or () if name != "found"}
    columns.setdefault("run", np.arange(len(runs)))
    for name in columns.keys() & {"run", "budget", "comparisons"}:
        if np.isfinite(columns[name]).all():  # a checkpoint has only its regret
            columns[name] = columns[name].astype(int)
    if "chosen" in columns:
        path = folder / "data" / cell.data.key / "scores.csv"
        names = pd.read_csv(path, index_col="number", converters={"item": unguarded})["item"]
        columns["chosen"] = names.reindex(columns["chosen"]).to_numpy()
    keys = {"dataset": cell.data.name, "algorithm": cell.algorithm}
    return pd.DataFrame(keys | columns | cell.data.swept | cell.swept)


def read_result(path: Path) -> pd.DataFrame:
    names = dict.fromkeys(("dataset", "algorithm"), unguarded)
    return pd.read_csv(path, converters=names)


def read_shown(path: Path, figure: Figure) -> pd.DataFrame:
    table = read_result(path)
    return table[table["dataset"].isin(figure.datasets) & ~table["algorithm"].isin(figure.without)]


def swept_columns(table: pd.DataFrame) -> list[str]:
    """Those after the first standard error that are neither a metric nor its error."""
    first = next(place for place, name in enumerate(table.columns) if name.endswith("_se"))
    measured = {name + end for name in table for end in ("", "_se") if f"{name}_se" in table}
    return [
        name
        for name in table.columns[first:]
        if name not in {*measured, "lower_bound", "median_regret"}
    ]
