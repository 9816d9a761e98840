"""A table with a row for each item, as people have it: numbers, categories, flags and gaps."""

import math
from collections.abc import Mapping
from datetime import date
from numbers import Real
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from parwis._util.arrays import Flags, Floats
from parwis._util.messages import quote, some

MAX_COLUMNS = 100

Value = float | str | None
"""A number, a category or a gap."""


class Features(NamedTuple):
    columns: list[str]
    rows: list[list[Value]]

    @classmethod
    def of(cls, given: Any, n: int) -> Self:
        """Take a DataFrame, or what makes one: a 2-D array, or a list of rows or of dicts."""
        try:
            table = pd.DataFrame(given)
        except (ValueError, TypeError):
            raise ValueError(f"features={given!r:.60} must be a DataFrame or a 2-D array") from None
        if len(table) != n:
            raise ValueError(f"features has {len(table):,} rows, and there are {n:,} items")
        if not 0 < table.shape[1] <= MAX_COLUMNS:
            raise ValueError(
                f"features has {table.shape[1]:,} columns; it takes 1 to {MAX_COLUMNS}"
            )
        columns = list(map(str, table.columns))
        if twice := [column for column in columns if columns.count(column) > 1]:
            raise ValueError(f"features has two columns called {quote(twice[0])}")
        values = [_values(table.iloc[:, place]) for place in range(len(columns))]
        return cls(columns, [list(row) for row in zip(*values, strict=True)])

    def row_of(self, given: Any) -> list[Value]:
        """Take one more item's features: by their columns' names, or all in order."""
        if isinstance(given, pd.DataFrame) and len(given) == 1:
            given = given.astype(object).iloc[0]
        if isinstance(given, Mapping | pd.Series):
            named = {str(key): value for key, value in given.items()}
            if strange := [key for key in named if key not in self.columns]:
                raise ValueError(f"features: {some(strange)} is not among {some(self.columns, 12)}")
            given = [named.get(column) for column in self.columns]
        if not isinstance(given, list | tuple | np.ndarray) or len(given) != len(self.columns):
            raise ValueError(f"features must give a value for each of {some(self.columns, 12)}")
        return list(map(_value, given))

    def column(self, place: int) -> list[Value]:
        """A column that holds any category holds only categories."""
        values = [row[place] for row in self.rows]
        if any(isinstance(value, str) for value in values):
            return [f"{value:g}" if isinstance(value, float) else value for value in values]
        return values

    def as_numbers(self) -> tuple[Floats, Flags]:
        """Give a row for each item, with NaN for a gap; and mark the columns of categories."""
        numbers, is_category = np.empty((len(self.rows), len(self.columns))), []
        for place in range(len(self.columns)):
            values = pd.Series(self.column(place), dtype=object)
            is_category.append(any(isinstance(value, str) for value in values))
            codes = values.factorize(sort=True)[0] if is_category[-1] else values.astype(float)
            numbers[:, place] = np.where(values.isna(), np.nan, codes)
        return numbers, np.array(is_category, bool)


def _values(column: pd.Series) -> list[Value]:
    values = list(map(_value, column.astype(object)))
    if isinstance(column.dtype, pd.CategoricalDtype):
        return [f"{value:g}" if isinstance(value, float) else value for value in values]
    return values


def _value(cell: Any) -> Value:
    if pd.isna(cell) is True or (isinstance(cell, str) and not cell.strip()):
        return None
    if isinstance(cell, bool | np.bool_):
        return str(bool(cell))
    if isinstance(cell, date):
        return float(cell.toordinal())
    if isinstance(cell, Real):  # JSON has no infinity, and only the order counts
        return math.copysign(1e308, cell) if math.isinf(cell) else float(cell)
    return str(cell)
