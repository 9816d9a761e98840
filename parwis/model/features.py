"""A table with a row for each item, as people have it: numbers, categories, flags and gaps."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from decimal import Decimal
from numbers import Real
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from parwis._util.arrays import Flags, Floats
from parwis._util.messages import quote, some

MAX_COLUMNS, LARGEST = 100, 1e308
_NUMBER = re.compile(r"[$€£¥]? ?([-+]?\d*\.?\d+(?:[eE][-+]?\d\d?)?) ?[%$€£]?")
_ISO_DATE = re.compile(r"\d{4}-\d\d(-\d\d|$)")
_GAPS = ("na", "n/a", "nan", "none", "null", "-")

Value = float | str | None
"""A number, a category or a gap. A column never holds both numbers and text."""


class Features(NamedTuple):
    columns: list[str]
    rows: list[list[Value]]

    @classmethod
    def of(cls, given: Any, items: Sequence[Any]) -> Self:
        """Take a DataFrame, or what makes one. Rows go by order, unless text names their items."""
        names = list(map(str, items))
        try:
            is_by_item = isinstance(given, Mapping) and set(map(str, given)) == set(names)
            table = pd.DataFrame(list(given.values()), list(given)) if is_by_item else given
            table = pd.DataFrame(table)
        except (ValueError, TypeError):
            raise ValueError(f"features={given!r:.60} must be a DataFrame or a 2-D array") from None
        if len(table) != len(names):
            raise ValueError(
                f"features has {len(table):,} rows, and there are {len(names):,} items"
            )
        if not 0 < table.shape[1] <= MAX_COLUMNS:
            raise ValueError(
                f"features has {table.shape[1]:,} columns; it takes 1 to {MAX_COLUMNS}"
            )
        columns = list(map(str, table.columns))
        if twice := [column for column in columns if columns.count(column) > 1]:
            raise ValueError(f"features has two columns called {quote(twice[0])}")
        table = _in_order_of(names, table.rename(str) if is_by_item else table)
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
        row = list(map(_value, given))
        for place, name in enumerate(self.columns):
            if any(isinstance(other[place], float) for other in self.rows):
                (row[place],) = _as_numbers([row[place]])
                if isinstance(row[place], str):
                    raise ValueError(f"features: {quote(name)} holds numbers, not {row[place]!r}")
            elif any(other[place] is not None for other in self.rows):
                row[place] = _as_text(row[place])
        return row

    def column(self, place: int) -> list[Value]:
        return [row[place] for row in self.rows]

    def as_numbers(self) -> tuple[Floats, Flags]:
        """Give a row for each item, with NaN for a gap; and mark the columns of categories."""
        numbers, is_category = np.empty((len(self.rows), len(self.columns))), []
        for place in range(len(self.columns)):
            values = pd.Series(self.column(place), dtype=object)
            is_text = any(isinstance(value, str) for value in values)
            codes = values.factorize(sort=True)[0] if is_text else values.astype(float)
            numbers[:, place] = np.where(values.isna(), np.nan, codes)
            is_category.append(not has_order(values))
        return numbers, np.array(is_category, bool)


def has_order(values: Iterable[Value]) -> bool:
    """Dates are kept as ISO text, which sorts as they do."""
    return all(_ISO_DATE.match(value) for value in values if isinstance(value, str))


def _in_order_of(names: list[str], table: pd.DataFrame) -> pd.DataFrame:
    for labels in (table.index, *(column for _, column in table.items())):
        if all(isinstance(label, str) for label in labels) and set(labels) == set(names):
            return table.set_axis(list(labels)).loc[names]
    return table


def _values(column: pd.Series) -> list[Value]:
    values = list(map(_value, column.astype(object)))
    numbers = _as_numbers(values)
    is_numeric = not any(isinstance(value, str) for value in numbers)
    if is_numeric and not isinstance(column.dtype, pd.CategoricalDtype):
        return numbers
    return list(map(_as_text, values))


def _as_numbers(values: list[Value]) -> list[Value]:
    """Read what text spells a number or a gap."""
    read = values.copy()
    for place, value in enumerate(values):
        if isinstance(value, str) and (number := _NUMBER.fullmatch(value.strip())):
            read[place] = float(number[1])
        elif isinstance(value, str) and value.strip().lower() in _GAPS:
            read[place] = None
    return read


def _as_text(value: Value) -> Value:
    return f"{value:.12g}" if isinstance(value, float) else value


def _value(cell: Any) -> Value:
    if pd.isna(cell) is True or (isinstance(cell, str) and not cell.strip()):
        return None
    if isinstance(cell, bool | np.bool_):
        return str(bool(cell))
    if isinstance(cell, timedelta):
        return cell.total_seconds()
    if isinstance(cell, Real | Decimal):  # JSON has no infinity, and only the order counts
        return math.copysign(LARGEST, cell) if math.isinf(cell) else float(cell)
    return str(cell).removesuffix(" 00:00:00")
