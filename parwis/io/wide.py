"""Tables with a column for each item or each place: ratings, rankings and square matrices."""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from parwis._util.arrays import Floats
from parwis._util.messages import quote, some, warn
from parwis._util.names import plain
from parwis.io.columns import answer_columns, place_columns, unrecognised
from parwis.io.options import Reading
from parwis.io.table import Table
from parwis.io.write import unguarded
from parwis.model.ballots import Ballots
from parwis.model.evidence import Evidence


def read_wide(table: Table, reading: Reading) -> Ballots:
    """Read one voter on each row."""
    columns, kind = answer_columns(table, reading), reading.kind
    if kind in (None, "rankings"):
        if len(places := place_columns(table.header)) > 1:
            return _rankings(table, places)
        if listed := _listed_rankings(table, columns):
            return listed
    top = table.head(1000)
    if columns and top.numeric_share(*columns) > 0:
        words = {column for column in columns if top.numeric_share(column) == 0}
        # A first column of text names the voters; any other deserves a word.
        if remarks := [table.header[column] for column in sorted(words - {columns[0]})]:
            warn(table.path, f"left out as text: {some(remarks)}")
        columns = [column for column in columns if column not in words]
    if len(columns) < 2 or kind in ("scores", "log"):
        raise unrecognised(table, reading)
    numeric = top.numeric_share(*columns) > 0.5
    if kind == "rankings" and (not numeric or _repeats_its_header(table)):
        return _rankings(table.headerless() if _repeats_its_header(table) else table, columns)
    # Few columns of numbers are too often something else, such as scores under unknown names.
    has_voters = len(columns) < len(table.header)
    if not numeric or (kind is None and len(columns) < 3 and not has_voters):
        raise unrecognised(table, reading)
    return _numbers_by_item(table, columns, reading)


def _repeats_its_header(table: Table) -> bool:
    return bool(table.cells.isin(table.header).to_numpy().mean() > 0.5)


def _numbers_by_item(table: Table, columns: list[int], reading: Reading) -> Ballots:
    items = _distinct_titles(table, [table.header[column] for column in columns])
    grid = table.numbers(*columns, blanks=True).T
    grid[grid == reading.missing] = np.nan
    if reading.kind is None:
        _refuse_if_ambiguous(table, items, grid)
    ordinal = reading.kind in ("ranks", "rankings")
    return Ballots.of_grid(items, -grid if ordinal else grid, ordinal=ordinal)


def _refuse_if_ambiguous(table: Table, items: list[str], grid: Floats) -> None:
    ordered = np.sort(grid, axis=1)
    counts_up = (np.isnan(ordered) | (ordered == np.arange(1, len(items) + 1))).all(axis=1)
    if counts_up.mean() > 0.8:
        raise ValueError(
            f"{table.path}: the rows could be ranks (1 is best) or ratings (1 is worst); "
            "say --kind ranks or --kind ratings"
        )
    first, rest = grid[:, 0], np.nan_to_num(grid[:, 1:])
    if len(first) > 2 and (np.diff(first) > 0).all() and first.max() > rest.max():
        raise ValueError(
            f"{table.path}: column {quote(items[0])} looks like an id; "
            f"say --column user={items[0]} if it is, or --kind ratings if it is an item"
        )
    if any(re.fullmatch(r"-?\d+[.,]\d+", item) for item in items) and all(
        re.fullmatch(r"[-\d.,]+", item) for item in items
    ):
        raise ValueError(f"{table.path}: no header names the items; add one, or say --kind ratings")
    if {"rating", "score", "rank", "winner", "wins"} & {plain(item) for item in items}:
        raise unrecognised(table, Reading())


def _distinct_titles(table: Table, titles: list[str]) -> list[str]:
    if (repeated := pd.Index(titles).duplicated()).any():
        raise ValueError(f"{table.path}: two columns are called {quote(titles[repeated.argmax()])}")
    return titles


def _rankings(table: Table, columns: list[int]) -> Ballots:
    return _ranked(table, table.cells[columns].to_numpy().tolist(), columns)


def _listed_rankings(table: Table, columns: list[int]) -> Ballots | None:
    """Read a column whose cells are whole rankings, such as `b > a > c` or `b;a;c;`."""
    for mark in ">;|,":
        found = [c for c in columns if table.cells[c].str.contains(mark, regex=False).mean() > 0.5]
        if len(found) == 1 and table.numeric_share(found[0]) < 0.5:
            if mark in table.header[found[0]]:
                table = table.headerless()
            rows = [[name.strip() for name in cell.split(mark)] for cell in table.cells[found[0]]]
            # Dates and titles hold such marks too, but only rankings reuse a few names.
            if 2 * len({name for row in rows for name in row}) <= sum(map(len, rows)):
                return _ranked(table, rows, found * max(map(len, rows)))
    return None


def _ranked(table: Table, rows: Iterable[list[str]], columns: list[int]) -> Ballots:
    items: dict[str, int] = {}
    entries = []
    for voter, row in enumerate(rows):
        seen = set()
        for place, name in enumerate(row):
            if name in seen:
                raise table.fault(voter, columns[place], f"{quote(name)} is ranked twice")
            if name:
                seen.add(name)
                entries.append((voter, items.setdefault(unguarded(name), len(items)), -place))
    voters, item, value = np.array(entries, np.int32).reshape(-1, 3).T
    return Ballots.of(list(items), voters, item, value.astype(float), ordinal=True)


def read_matrix(table: Table) -> Evidence:
    """Read how often, or with what probability, each row's item beat each column's."""
    n = len(table)
    labelled = table.numeric_share(0) == 0
    if len(table.header) not in ((n + 1,) if labelled else (n, n + 1)):
        columns_found = len(table.header) - labelled
        raise ValueError(
            f"{table.path}: a matrix needs a row for each column, "
            f"and this has {n:,} rows and {columns_found:,} columns"
        )
    columns = list(range(len(table.header) - n, len(table.header)))
    items = _distinct_titles(table, table.header[-n:])
    if columns[0] == 1:
        (codes,), labels = table.names(0)
        spelling = str if set(labels) == set(items) else plain
        places = {spelling(item): column for item, column in zip(items, columns, strict=True)}
        known = np.array([spelling(label) in places for label in labels])[codes]
        table.require(known & (codes == np.arange(n)), 0, "does not name a column of its own")
        items, columns = labels, [places[spelling(label)] for label in labels]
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
    return Evidence(
        items, first, second, wins, losses, "spectral" if probabilities else "likelihood"
    )
