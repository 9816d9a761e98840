"""Read any supported kind of file into items with BTL scores."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parwis._util.messages import some
from parwis.io import preflib
from parwis.io.columns import is_known_header, is_movielens, is_square, named_kind
from parwis.io.files import load
from parwis.io.fitted import Contents, Fitted, fit_contents
from parwis.io.logs import read_log
from parwis.io.long import read_ratings, read_score_list
from parwis.io.options import Reading
from parwis.io.table import read_table
from parwis.io.wide import read_matrix, read_wide
from parwis.model.intervals import score_intervals


def read_scores(
    path: str | Path, *, intervals: bool = False, **options: Any
) -> pd.Series | pd.DataFrame:
    """Give the BTL scores of a file's items, best first and relative to the best.

    The file holds scores, a comparison log, ratings, rankings or a matrix. With `intervals`, the
    result is a DataFrame with `score`, `low` and `high`. docs/own-data.md lists the options.
    """
    fitted = read_fitted(Path(path), Reading.check(options))
    scores = fitted.scores / fitted.scores.max()
    # Equals keep the file's order, whatever rounding did to them.
    order = np.argsort(-np.log(scores.to_numpy()).round(9), kind="stable")
    if not intervals:
        return scores.iloc[order]
    try:
        low, high = score_intervals(scores.to_numpy(), fitted.evidence, fitted.ballots)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return scores.to_frame().assign(low=low, high=high).iloc[order]


def read_fitted(path: Path, reading: Reading) -> Fitted:
    return fit_contents(read_contents(path, reading), reading, str(path))


def read_contents(path: Path, reading: Reading) -> Contents:
    file = load(path)
    if file.format in preflib.SUFFIXES:
        return preflib.read_preflib(file, reading.encoding)
    table = read_table(file, reading, lambda row: is_known_header(row, reading))
    for name in reading.columns.values():
        table.column(name)
    kind, roles = named_kind(table.header, reading) or (None, {})
    if is_movielens(table):
        table, kind, roles = table.headerless(), "ratings", {"user": 0, "item": 1, "rating": 2}
    if not len(table):
        raise ValueError(f"{path}: no rows under the header {some(table.header)}")
    for column in roles.values():
        if table.header[column]:
            table.column(table.header[column])  # refuses a name that stands twice
    if kind == "scores":
        return read_score_list(table, roles, reading.scale)
    if reading.scale is not None:
        raise ValueError(f"{path}: --scale applies only to a file of scores, with item,score")
    if kind == "log":
        return read_log(table, roles)
    if kind == "ratings":
        return read_ratings(table, roles, reading.missing)
    if reading.kind == "matrix" or (reading.kind is None and is_square(table)):
        return read_matrix(table)
    return read_wide(table, reading)
