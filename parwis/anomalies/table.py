"""A user's file as a Reranker's table, and back out with its ranking."""

import numpy as np
import pandas as pd

from parwis._util.messages import warn
from parwis.anomalies.features import role_by_name
from parwis.anomalies.reranker import Reranker
from parwis.io.table import Table
from parwis.io.write import unguarded


def has_no_header(table: Table) -> bool:
    """Numbers on top are data, unless they count the columns, as pandas's default header does."""
    top = table.headerless().head(1)
    names = [name for name in table.header if name]
    counts = names == [str(number) for number in range(len(names))]
    return top.numeric_share(*range(len(table.header))) > 0.5 and not counts


def typed_frame(table: Table, ignored: set[int]) -> pd.DataFrame:
    """A column that is mostly numbers must be all numbers: a slip must not turn it into text."""
    columns = []
    for column, name in enumerate(table.header):
        values = table.cells[column].reset_index(drop=True)
        name = name or ("id" if any(table.header) else f"column {column + 1}")
        if column not in ignored and not role_by_name(name) and table.numeric_share(column) > 0.5:
            values = pd.Series(table.numbers(column, blanks=True)[0])
        columns.append(values.rename(name))
    frame = pd.concat(columns, axis=1)
    numbers = frame.select_dtypes("number")
    if numbers.shape[1] and (blank := numbers.isna().all(axis=1).to_numpy()).any():
        problem = f"{blank.sum():,} rows hold no number, like this one; they rank as ordinary"
        warn(f"{table.path}, line {table.line(int(blank.argmax()))}", problem)
    return frame


def with_ranking(table: Table, reranker: Reranker) -> pd.DataFrame:
    """The file's own rows, oddest first, behind four columns of ours."""
    ranking = reranker.ranking()
    ours = {
        "triage_rank": 1 + np.arange(len(ranking)),
        "triage_row": ranking.index,
        "triage_score": ranking["score"].to_numpy(),
        "triage_label": ranking["label"].to_numpy(),
    }
    theirs = table.cells.iloc[ranking.index].reset_index(drop=True).map(unguarded)
    return pd.concat([pd.DataFrame(ours), theirs.set_axis(table.header, axis=1)], axis=1)
