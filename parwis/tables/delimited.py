"""Separated text as a grid of cells. CleverCSV tells the separator, and Arrow parses."""

import csv
import re
from collections.abc import Callable
from itertools import islice, zip_longest
from pathlib import Path
from statistics import mode

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from parwis.tables.files import MAX_BYTES, MAX_CELLS, File, check_size

HEAD = 100
"""The header is looked for within this many rows."""

HeaderTest = Callable[[list[str]], bool]

_SEPARATORS = ",;\t|"
_UNQUOTED = re.compile(rb'"(?<![^\t\n]")[^"\t\n]+" *[^"\s][^\t\n]*')
"""A cell that only starts with a quotation, as in `"Weird Al" Yankovic`."""

csv.field_size_limit(MAX_BYTES)


def read_delimited(file: File, encoding: str | None, is_header: HeaderTest) -> pd.DataFrame:
    """The index is the line on which each row starts."""
    # A last, empty row will show that no quotation was left open.
    data = file.take_utf8(encoding) + b"\n\n"
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n")
    if re.match(rb"\d+::\d+::", data):  # MovieLens
        data = data.replace(b"::", b"\t")
    found = islice(re.finditer(rb"[^\r\n]+", data), HEAD)
    head = [line for match in found if (line := match[0].decode()).strip()]
    if not head:
        return pd.DataFrame()
    separator = _separator(head, is_header)
    widths = [len(row) for row in csv.reader(head, delimiter=separator, skipinitialspace=True)]
    check_size(file.path, 0, max(widths))
    if len(data) > MAX_CELLS and data.count(separator.encode()) + data.count(b"\n") > MAX_CELLS:
        check_size(file.path, data.count(b"\n"), mode(widths))  # before the work of parsing
    if separator == "\t":
        data = _UNQUOTED.sub(lambda cell: b'"%s"' % cell[0].replace(b'"', b'""'), data)
    try:
        grid = _parse(file.path, data, separator, mode([w for w in widths if w > 1] or [1]))
    except pa.ArrowInvalid:  # with text in every column, only a row across two blocks can fail
        raise ValueError(f"{file.path}: a row passes 8 MiB; is a quotation never closed?") from None

    has_quotes = b'"' in data
    if has_quotes and data.count(b"\n") > len(grid):  # a quoted cell spans lines
        breaks = sum(grid[column].str.count("\n") for column in grid)
        grid.index += np.cumsum(breaks) - breaks
    if grid.iloc[-1].ne("").any():
        raise ValueError(f"{file.path}, line {grid.index[-1]}: a quotation mark is never closed")
    if has_quotes and f'{separator} "'.encode() in data:  # Arrow takes such a mark for text
        grid = grid.apply(lambda cells: cells.str.replace(r'^ +"(.*)" *$', r"\1", regex=True))
    if has_quotes or not data.isascii() or b" " in data or (separator != "\t" and b"\t" in data):
        strip(grid)
    grid.attrs = {"separator": separator, "quoted": data.startswith(b'"')}
    return grid


def strip(cells: pd.DataFrame) -> pd.DataFrame:
    """Number the columns and trim the cells; in place, so that a large table is not held twice."""
    cells.columns = pd.RangeIndex(cells.shape[1])
    for column in cells:
        cells[column] = cells[column].fillna("").str.strip()
    return cells


def _separator(head: list[str], is_header: HeaderTest) -> str:
    # Spaces stand in names too often, so the header must vouch for them. R quotes its names.
    is_spaced = not set(head[0]) & set(_SEPARATORS) and is_header(head[0].split())
    if is_spaced or re.fullmatch(r'"[^"]*"( "[^"]*")+', head[0]):
        return " "
    marks = [found for line in head if (found := set(line) & set(_SEPARATORS))] or [{","}]
    # One that the header lacks only separates a list inside a cell.
    candidates = sorted(set.intersection(*marks) or set.union(*marks))
    if len(candidates) == 1:
        return candidates[0]
    from clevercsv import Detector  # slow to import

    sample = "\n".join(line[:2000] for line in head)[:30_000].replace("\0", "")
    dialect = Detector().detect(sample, delimiters=candidates)
    return (dialect and dialect.delimiter) or ","


def _parse(path: Path, data: bytes, separator: str, width: int) -> pd.DataFrame:
    """Arrow hands back the rows of another width, such as titles, and they rejoin in order."""
    uneven: dict[int, list[str]] = {}

    def set_aside(row: pyarrow.csv.InvalidRow) -> str:
        (uneven[row.number],) = csv.reader([row.text], delimiter=separator, skipinitialspace=True)
        return "skip"

    names = list(map(str, range(width)))
    table = pyarrow.csv.read_csv(
        pa.py_buffer(data),
        pyarrow.csv.ReadOptions(column_names=names, use_threads=False, block_size=2**23),
        pyarrow.csv.ParseOptions(
            delimiter=separator,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
    )
    rows = pd.RangeIndex(1, 1 + len(table) + len(uneven))
    check_size(path, len(rows), max([width, *map(len, uneven.values())]))
    grid = table.to_pandas().set_axis(range(width), axis=1)
    if not uneven:
        return grid.set_axis(rows)
    columns = zip_longest(*uneven.values(), fillvalue="")
    others = pd.DataFrame(dict(enumerate(columns)), list(uneven), dtype="str")
    grid = pd.concat([grid.set_axis(rows.difference(others.index)), others])
    return grid.sort_index().fillna("")
