"""Read back the tables that an experiment wrote."""

from pathlib import Path

import pandas as pd

from parwis.bench.experiment.schema import Figure
from parwis.tables.write import unguarded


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
    return [name for name in table.columns[first:] if name not in {*measured, "lower_bound"}]
