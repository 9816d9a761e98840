"""Square tables of wins or chances."""

import numpy as np

from parwis._util.messages import some
from parwis._util.names import plain
from parwis.io.fitted import Found
from parwis.io.table import Table
from parwis.model.evidence import Evidence

_DIAGONALS = ("", "0", "0.0", "0.5", "0,5", "-", "–", "—", "x", "X", "NA", "NaN")


def is_square(table: Table) -> bool:
    """A column repeats the header's names, or the table is square with nothing on its diagonal."""
    columns = _value_columns(table)
    label = _label_column(table)
    if label is not None:
        titles = {plain(table.header[column]) for column in columns}
        labels = set(map(plain, table.cells[label][:10_000]))
        shared = titles & labels
        # Names that nearly match are a matrix with a slip; numbers can match by chance.
        near = 2 * len(shared) >= len(titles) and not all(map(str.isdigit, shared))
        if (len(shared) >= 2 and near) or (titles == labels and len(table) == len(titles) > 1):
            return True
    if len(table) != len(columns) or not all(table.header[column] for column in columns):
        return False
    diagonal = set(np.diag(table.cells[columns].to_numpy()))
    is_telling = label is None or len(columns) > 2  # two voters' blanks can fall so by chance
    return len(diagonal) == 1 and diagonal <= set(_DIAGONALS) and is_telling


def _label_column(table: Table) -> int | None:
    """The rows' names stand first or last."""
    last, top = len(table.header) - 1, table.top
    for column in (0, last):
        if top.numeric_share(column) < 0.5 and not top.cells[column].isin(_DIAGONALS).any():
            return column
    if len(table) != last:
        return None
    return last if set(table.cells[last]) == set(table.header[:last]) else 0


def _value_columns(table: Table) -> list[int]:
    label = _label_column(table)
    return [column for column in range(len(table.header)) if column != label]


def read_matrix(table: Table) -> Found:
    """Read how often, or with what probability, each row's item beat each column's."""
    n, label, columns = len(table), _label_column(table), _value_columns(table)
    if len(columns) != n:
        raise ValueError(
            f"{table.path}: a matrix needs a row for each column, "
            f"and this has {n:,} rows and {len(columns):,} columns"
        )
    items = table.distinct_titles([table.header[column] for column in columns])
    if label is not None:
        (codes,), labels = table.names(label)
        spelling = str if set(labels) == set(items) else plain
        places = {spelling(item): column for item, column in zip(items, columns, strict=True)}
        known = np.array([spelling(name) in places for name in labels])[codes]
        table.require(known & (codes == np.arange(n)), label, "does not name a column of its own")
        items, columns = labels, [places[spelling(name)] for name in labels]
    values = table.numbers(*columns, blanks=True).T
    np.fill_diagonal(values, np.nan)
    for place in np.flatnonzero((values < 0).any(axis=0)):
        table.require(~(values[:, place] < 0), columns[place], "is negative")

    known = values[~np.isnan(values)]
    probabilities = (known <= 1).all() and (known % 1 != 0).any()
    if probabilities:
        values = np.where(np.isnan(values), 1 - values.T, values)
        total = np.nan_to_num(values + values.T, nan=1.0)
        for place in np.flatnonzero((total > 1.011).any(axis=0)):
            problem = "and the opposite cell add up to more than 1"
            table.require(total[:, place] <= 1.011, columns[place], problem)
    values = np.nan_to_num(values)
    first, second = np.nonzero(np.triu(values + values.T))
    wins, losses = values[first, second], values[second, first]
    evidence = Evidence(
        items, first, second, wins, losses, "spectral" if probabilities else "likelihood"
    )
    unit = "chances" if probabilities else "wins"
    return Found(evidence, f"a matrix (each row's {unit} against the columns {some(items)})")
