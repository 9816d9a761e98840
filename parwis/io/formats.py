"""Turn a file of any supported format into a grid of text cells, indexed by line."""

import csv
import io
import json
import logging
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
from bs4 import UnicodeDammit
from pandas.io.common import get_handle

from parwis._util.messages import printable, unknown
from parwis.io.options import Layout

MAX_BYTES = 2**30
MAX_CELLS = 200_000_000
MAX_COLUMNS = 5100
HEAD = 100
"""The header is looked for within this many rows."""

COMPRESSIONS = (".gz", ".bz2", ".xz", ".zip", ".tar")
SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
JSON = (".jsonl", ".ndjson", ".json")

logging.getLogger("bs4.dammit").disabled = True  # it would add a second line to our error

HeaderTest = Callable[[list[str]], bool]


def format_of(path: Path) -> str:
    suffixes = [suffix.lower() for suffix in path.suffixes]
    return next((suffix for suffix in reversed(suffixes) if suffix not in COMPRESSIONS), "")


def has_named_columns(path: Path) -> bool:
    return format_of(path) in (*JSON, ".parquet")


def read_grid(path: Path, layout: Layout, is_header: HeaderTest) -> pd.DataFrame:
    """Column names that the format itself carries come as row 0."""
    suffix = format_of(path)
    if suffix == ".parquet":
        return _parquet(path, read_bytes(path))
    if suffix in SPREADSHEETS:
        return _spreadsheet(path, read_bytes(path), layout.sheet, is_header)
    text = read_text(path, layout.encoding)
    with _naming(path, "text"):
        return _json(path, text) if suffix in JSON else _delimited(path, text, is_header)


def read_bytes(path: Path) -> bytes:
    if not path.exists() or path.is_dir():
        raise ValueError(f"{path}: {'a folder, not a file' if path.is_dir() else 'no such file'}")
    data = b""
    if path.stat().st_size <= MAX_BYTES:
        with (
            _naming(path, "a file"),
            get_handle(path, "rb", compression="infer", is_text=False) as f,
        ):
            data = f.handle.read(MAX_BYTES + 1)
    if max(len(data), path.stat().st_size) > MAX_BYTES:
        raise ValueError(f"{path}: larger than the limit of 1 GiB, unpacked")
    return data


def read_text(path: Path, encoding: str | None = None) -> io.TextIOWrapper:
    data = read_bytes(path)
    with _naming(path, "text"):
        if encoding:
            text = data.decode(encoding).removeprefix("\ufeff")
        else:  # a byte-order mark decides, and otherwise the first of these that fits
            decoded = UnicodeDammit(data, user_encodings=["utf-8", "cp1252"])
            if decoded.contains_replacement_characters:
                raise ValueError("it is not UTF-8, UTF-16 or Windows-1252; name its --encoding")
            text = decoded.unicode_markup or ""
        return io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8")


@contextmanager
def _naming(path: Path, what: str) -> Iterator[None]:
    """Each library has its own errors for a damaged file; all become one line that names it."""
    try:
        yield
    except Exception as error:
        if str(error).startswith(str(path)):
            raise
        reason = printable(str(error).strip().removeprefix("Error tokenizing data. C error: "))
        raise ValueError(f"{path}: cannot be read as {what}: {reason}") from None


def _check_size(path: Path, rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise ValueError(f"{path}: {columns:,} columns; the limit is {MAX_COLUMNS:,}")
    if rows * columns > MAX_CELLS:
        raise ValueError(f"{path}: more than the limit of {MAX_CELLS:,} cells")


def _stripped(cells: pd.DataFrame) -> pd.DataFrame:
    return pd.DataFrame({i: cells[c].fillna("").str.strip() for i, c in enumerate(cells)})


def _under_names(names: list[str], cells: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([pd.DataFrame([names], dtype="str"), _stripped(cells)])


def _parquet(path: Path, data: bytes) -> pd.DataFrame:
    with _naming(path, "Parquet"):
        about = pq.read_metadata(io.BytesIO(data))
        _check_size(path, about.num_rows, about.num_columns)
        frame = pd.read_parquet(io.BytesIO(data), dtype_backend="pyarrow")
        if not isinstance(frame.index, pd.RangeIndex) or frame.index.name:
            frame = frame.reset_index()
        flat = [c for c in frame if not pa.types.is_nested(pa.array(frame[c]).type)]
        cells = frame[flat].astype(pd.ArrowDtype(pa.large_string())).astype("str")
    return _under_names(list(map(str, flat)), cells.set_axis(range(1, len(cells) + 1)))


def _spreadsheet(path: Path, data: bytes, name: str | None, is_header: HeaderTest) -> pd.DataFrame:
    with _naming(path, "a spreadsheet"):
        book = pd.read_excel(
            io.BytesIO(data), None, engine="calamine", header=None, dtype=str, na_filter=False
        )
    if name is not None and name not in book:
        raise ValueError(f"{path}: {unknown('sheet', name, book)}")
    sheets = {title: _stripped(s) for title, s in book.items() if s.size and name in (None, title)}
    known = {t: s for t, s in sheets.items() if any(map(is_header, s[:HEAD].to_numpy().tolist()))}
    sheets = known or sheets
    if len(sheets) > 1:
        raise ValueError(f"{path}: choose one of its sheets with --sheet: {', '.join(sheets)}")
    grid = next(iter(sheets.values()), pd.DataFrame())
    _check_size(path, *grid.shape)
    return grid.set_axis(range(1, len(grid) + 1))


def _json(path: Path, text: io.TextIOWrapper) -> pd.DataFrame:
    records, chunks = _json_records(path, text), []
    while chunk := dict(islice(records, 100_000)):
        frame = pd.DataFrame(list(chunk.values()), index=list(chunk), dtype=object)
        chunks.append(frame.astype("str"))
        _check_size(path, frame.index[-1], frame.shape[1])
    cells = pd.concat(chunks).astype("str") if chunks else pd.DataFrame()
    return _under_names(list(cells), cells)


def _json_records(path: Path, text: io.TextIOWrapper) -> Iterator[tuple[int, Any]]:
    # Numbers stay as written, so that an item called 1.10 keeps its name.
    decode = json.JSONDecoder(parse_float=str, parse_int=str).decode
    is_array = text.read(1000).lstrip().startswith("[")
    text.seek(0)
    for number, entry in enumerate(decode(text.read()) if is_array else text, 1):
        if is_array or entry.strip():
            try:
                record = entry if is_array else decode(entry)
            except json.JSONDecodeError as error:
                raise ValueError(f"{path}, line {number}: not JSON: {error.msg}") from None
            if not isinstance(record, dict):
                raise ValueError(f"{path}, line {number}: not a JSON object")
            yield number, record


def _delimited(path: Path, text: io.TextIOWrapper, is_header: HeaderTest) -> pd.DataFrame:
    head = list(islice(text, HEAD))
    text.seek(0)
    separator, rows = _separator(head, is_header)
    # One spare column, so that a row with a cell too many is seen and reported.
    width = max(map(len, rows), default=0) + 1
    _check_size(path, 0, width - 1)
    if not any(line.strip() for line in head):
        return pd.DataFrame()
    # pandas takes the width from the first line, so that line is ours.
    padded = _Prefixed(separator * (width - 1) + "\n", text)
    options: dict[str, Any] = {"dtype": str, "na_filter": False, "skip_blank_lines": False}
    options |= {"header": None, "skipinitialspace": True, "names": range(width)}
    chunks = []
    try:
        for chunk in pd.read_csv(padded, sep=separator, chunksize=2_000_000 // width, **options):
            chunks.append(_stripped(chunk))
            _check_size(path, chunk.index[-1], width - 1)
    except pd.errors.ParserError as error:
        if found := re.search(r"in line (\d+), saw", str(error)):
            problem = f"line {int(found[1]) - 1}: more cells than the header has columns"
        elif found := re.search(r"inside string starting at row (\d+)", str(error)):
            problem = f"line {found[1]}: a quotation mark is never closed"
        else:
            raise
        raise ValueError(f"{path}, {problem}") from None
    grid = pd.concat(chunks).iloc[1:]
    grid.attrs["separator"] = separator
    return grid


class _Prefixed(io.TextIOBase):
    def __init__(self, prefix: str, rest: io.TextIOBase) -> None:
        self._prefix, self._rest = prefix, rest

    def read(self, size: int | None = -1, /) -> str:
        prefix, self._prefix = self._prefix, ""
        return prefix + self._rest.read(size)


def _separator(head: list[str], is_header: HeaderTest) -> tuple[str, list[list[str]]]:
    """Choose the separator that reveals a known header, else the one that splits most evenly."""
    best, chosen = (False, 0, 0), ","
    splits = {s: list(csv.reader(head, delimiter=s, skipinitialspace=True)) for s in "\t;|,: "}
    for separator, rows in splits.items():
        known = any(is_header([cell.strip() for cell in row]) for row in rows)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        merit = (known, widths.total(), max(widths.values(), default=0))
        # Names hold spaces and colons too often; MovieLens's "::" is the exception.
        plausible = known or separator not in ": " or separator + ":" in "".join(head[:1])
        if merit > best and plausible and 2 * widths.total() >= sum(map(any, rows)) * (not known):
            best, chosen = merit, separator
    return chosen, splits[chosen]
