"""Turn a file of any supported format into a grid of text cells, indexed by line."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from parwis._util.messages import some, unknown
from parwis.tables.delimited import HEAD, HeaderTest, read_delimited, strip
from parwis.tables.files import MAX_BYTES, File, check_size, naming
from parwis.tables.options import Layout

SPREADSHEETS = (".xlsx", ".xlsm", ".xls", ".ods")
JSON = (".jsonl", ".ndjson", ".json")


def read_grid(file: File, layout: Layout, is_header: HeaderTest) -> pd.DataFrame:
    """Column names that the format itself carries come as line 0."""
    if file.format == ".parquet":
        with naming(file.path, "Parquet"):
            return _parquet(file.path, file.take_bytes())
    if file.format in SPREADSHEETS:
        with naming(file.path, "a spreadsheet"):
            return _spreadsheet(file.path, file.take_bytes(), layout.sheet, is_header)
    with naming(file.path, "text"):
        if file.format in JSON:
            return _json(file.path, file.take_lines(layout.encoding))
        return read_delimited(file, layout.encoding, is_header)


def _under_names(names: list[str], cells: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([pd.DataFrame([names], dtype="str"), strip(cells)])


def _parquet(path: Path, data: bytes) -> pd.DataFrame:
    about = pq.read_metadata(io.BytesIO(data))
    check_size(path, about.num_rows, about.num_columns)
    table = pq.read_table(io.BytesIO(data))
    index = (table.schema.pandas_metadata or {}).get("index_columns", [])
    names = sorted(table.column_names, key=lambda name: name not in index)
    names = [name for name in names if not _is_nested(table[name].type)]
    cells = pd.DataFrame({name: _as_text(table[name]) for name in names}, dtype="str")
    titles = ["" if name.startswith("__index_level_") else name for name in names]
    return _under_names(titles, cells.set_axis(range(1, len(cells) + 1)))


def _is_nested(kind: pa.DataType) -> bool:
    """An extension, such as pandas' intervals, goes by how it is stored."""
    return bool(pa.types.is_nested(getattr(kind, "storage_type", kind)))


def _as_text(column: pa.ChunkedArray) -> pd.Series:
    try:
        return column.cast(pa.large_string()).to_pandas()
    except pa.ArrowException:  # bytes, UUIDs and the like
        return pd.Series(["" if cell is None else str(cell) for cell in column.to_pylist()])


def _spreadsheet(path: Path, data: bytes, name: str | None, is_header: HeaderTest) -> pd.DataFrame:
    if zipfile.is_zipfile(io.BytesIO(data)):
        _refuse_stray_cells(path, zipfile.ZipFile(io.BytesIO(data)))
    book = pd.read_excel(
        io.BytesIO(data), None, engine="calamine", header=None, dtype=str, na_filter=False
    )
    if name is not None and name not in book:
        raise ValueError(f"{path}: {unknown('sheet', name, book)}")
    sheets = {title: strip(s) for title, s in book.items() if s.size and name in (None, title)}
    known = {t: s for t, s in sheets.items() if any(map(is_header, s[:HEAD].to_numpy().tolist()))}
    sheets = known or sheets
    if len(sheets) > 1:
        raise ValueError(f"{path}: choose one of its sheets with --sheet: {', '.join(sheets)}")
    grid = next(iter(sheets.values()), pd.DataFrame())
    check_size(path, *grid.shape)
    return grid.set_axis(range(1, len(grid) + 1))


def _refuse_stray_cells(path: Path, book: zipfile.ZipFile) -> None:
    """Calamine lays out the whole rectangle up to the farthest cell, which can take gigabytes."""
    for name in book.namelist():
        if name.startswith("xl/worksheets/"):
            xml, filled, row, column = book.open(name).read(MAX_BYTES), 0, 0, b""
            for cell in re.finditer(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)>', xml):
                filled, row = filled + 1, int(cell[2])
                column = max(column, cell[1].rjust(3))
            width = sum((letter & 31) * 26**place for place, letter in enumerate(column[::-1]))
            if row * width > max(1_000_000, 100 * filled):
                raise ValueError(
                    f"{path}: a nearly empty sheet reaches to {column.decode().strip()}{row}; "
                    "delete the stray cells"
                )


def _json(path: Path, text: io.TextIOWrapper) -> pd.DataFrame:
    records, chunks, keys = _json_records(path, text), [], set[str]()
    while chunk := dict(islice(records, 100_000)):
        keys.update(*chunk.values())
        check_size(path, max(chunk), len(keys))
        frame = pd.DataFrame(list(chunk.values()), index=list(chunk), dtype=object)
        chunks.append(frame.astype("str"))
    cells = pd.concat(chunks).astype("str") if chunks else pd.DataFrame()
    return _under_names(list(cells), cells)


def _json_records(path: Path, text: io.TextIOWrapper) -> Iterator[tuple[int, Any]]:
    """A nested value stays JSON."""
    # Numbers stay as written, so that an item called 1.10 keeps its name.
    decode = json.JSONDecoder(parse_float=str, parse_int=str).decode
    first = next(filter(str.strip, text), "")
    is_lines = not first or (first.strip().endswith("}") and any(map(str.strip, text)))
    text.seek(0)
    entries: Any = text if is_lines else _records_in(path, _decoded(path, 1, decode, text.read()))
    for number, entry in enumerate(entries, 1):
        if is_lines and not entry.strip():
            continue
        record = _decoded(path, number, decode, entry) if is_lines else entry
        if not isinstance(record, dict):
            raise ValueError(f"{path}, line {number}: not a JSON object")
        for key, value in record.items():
            if isinstance(value, list | dict):
                value = record[key] = json.dumps(value, ensure_ascii=False)
            if isinstance(value, str) and not value.isascii():  # half an emoji is not UTF-8
                record[key] = value.encode(errors="replace").decode()
        yield number, record


def _decoded(path: Path, line: int, decode: Callable[[str], Any], text: str) -> Any:
    try:
        return decode(text.rstrip())
    except json.JSONDecodeError as error:
        raise ValueError(f"{path}, line {line + error.lineno - 1}: not JSON: {error.msg}") from None


def _records_in(path: Path, whole: Any) -> list[Any]:
    """A list of records, perhaps under a key; or a table as pandas writes it."""
    if not isinstance(whole, dict):
        return whole if isinstance(whole, list) else [whole]
    if {"columns", "data"} <= whole.keys():
        return [dict(zip(whole["columns"], row, strict=True)) for row in whole["data"]]
    if whole and all(isinstance(part, dict) for part in whole.values()):
        if all(map(str.isdigit, whole)):
            return list(whole.values())
        frame = pd.DataFrame(whole, dtype=object)
        if len(whole) > 1 and set(whole) == set(frame.index):
            raise ValueError(f"{path}: nothing says which keys are the rows; save it as CSV")
        return list(frame.reset_index(names="").to_dict("records"))
    lists = [
        k
        for k, part in whole.items()
        if part and isinstance(part, list) and isinstance(part[0], dict)
    ]
    if len(lists) > 1:
        raise ValueError(f"{path}: holds several lists, {some(lists)}; save one on its own")
    is_one_record = "model" in whole  # Arena-Hard's, whose list holds its two games
    return whole[lists[0]] if lists and not is_one_record else [whole]
