"""From a user's files to BTL scores."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from parwis._util.messages import notes
from parwis.model.intervals import score_intervals
from parwis.scores.fitted import Fitted, fit_contents
from parwis.scores.sources import Source, name_of, read_sources
from parwis.tables.options import Reading


def read_scores(
    path: Source | Sequence[Source], *, intervals: bool = False, **options: Any
) -> pd.Series | pd.DataFrame:
    """Give the BTL scores of the items in a file or several, best first and relative to the best.

    A file holds scores, a comparison log, ratings, rankings or a matrix. With `intervals`, the
    result is a DataFrame with `score`, `low` and `high`. docs/own-data.md lists the options.
    """
    table = score_table(read_fitted(path, Reading.check(options)), intervals)
    return table if intervals else table["score"]


def read_fitted(path: Source | Sequence[Source], reading: Reading) -> Fitted:
    sources: Any = path if isinstance(path, list | tuple) else [path]
    contents, how, advice_on_groups = read_sources(sources, reading)
    pa.default_memory_pool().release_unused()  # or the cells would stay beside the fit
    fitted = fit_contents(contents, reading, name_of(sources), advice_on_groups)
    description = f"{fitted.source}: read as {how}: {fitted.counts()}"
    notes.info("%s", description)
    return replace(fitted, description=description)


def score_table(fitted: Fitted, intervals: bool) -> pd.DataFrame:
    table = (fitted.scores / fitted.scores.max()).to_frame()
    scores = table["score"].to_numpy()
    if intervals:
        try:
            table["low"], table["high"] = score_intervals(scores, fitted.evidence, fitted.ballots)
        except ValueError as error:
            raise ValueError(f"{fitted.source}: {error}") from None
    # Equals keep the file's order, whatever rounding did to them.
    return table.iloc[np.argsort(-np.log(scores).round(9), kind="stable")]


def in_unit(table: pd.DataFrame, unit: str) -> pd.DataFrame:
    """The column takes the unit's name, so that the table reads back as the same scores."""
    if unit == "btl":
        return table
    logits = np.log(table) - np.log(table["score"]).mean()
    values = 1500 + 400 / np.log(10) * logits if unit == "elo" else logits
    return values.rename(columns={"score": unit})
