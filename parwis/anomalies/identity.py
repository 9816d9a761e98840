"""Know a row again in another day's table: by its id, or else by its content."""

from collections.abc import Sequence
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from parwis._util.arrays import Ints
from parwis._util.messages import quote, some
from parwis.anomalies.sheet import EXPORTED, Sheet, is_counter, role_by_name


class Record(NamedTuple):
    """A row as a study stores it, so that it can still teach when it is gone."""

    values: dict[str, Any]
    repeat: int  # how many rows of the same content stood above it


class Identity:
    def __init__(self, sheet: Sheet, id_column: str | None, label_column: str | None) -> None:
        self._id = id_column
        kept = [
            name
            for name in sheet.frame
            if name not in (*EXPORTED, label_column)
            and not (is_counter(name) or role_by_name(name) == "a label")
        ]
        self._frame = sheet.frame[list(dict.fromkeys([id_column, *kept] if id_column else kept))]
        if id_column and (twice := sheet.frame[id_column].duplicated()).any():
            row = int(twice.argmax())
            problem = f"{quote(sheet.frame[id_column][row])} is the id of an earlier row too"
            raise ValueError(f"{sheet.place(row, id_column)}: {problem}")

    def records(self, rows: Sequence[int]) -> list[Record]:
        chosen = self._frame.iloc[list(rows)]
        twins = self._frame
        for name in [self._id] if self._id else chosen:
            twins = twins[twins[name].isin(chosen[name])]
        repeats = twins.groupby(_hashes(twins.map(str))).cumcount()
        cells = chosen.astype(object).to_dict("records")
        return [
            Record({name: _storable(cell) for name, cell in values.items()}, int(repeats[row]))
            for row, values in zip(rows, cells, strict=True)
        ]

    def find(self, records: Sequence[Record]) -> list[int]:
        """Each record's row. Rows that are gone get the numbers from the table's end on."""
        if not records:
            return []
        shared = self._shared_columns(records)
        wanted = pd.DataFrame([record.values for record in records], dtype=object)[shared]
        wanted, rows = wanted.apply(_comparable), pd.DataFrame(index=self._frame.index)
        for name in shared:  # each column leaves fewer rows for the next
            rows[name] = _comparable(self._frame[name][rows.index])
            rows = rows[rows[name].isin(wanted[name])].copy()
        content = _hashes(rows)
        keys = zip(content.tolist(), rows.groupby(content).cumcount().tolist(), strict=True)
        places, gone = dict(zip(keys, rows.index.tolist(), strict=True)), dict[Any, int]()
        repeats = [0 if self._id else record.repeat for record in records]
        return [
            places[key] if key in places else gone.setdefault(key, len(self._frame) + len(gone))
            for key in zip(_hashes(wanted).tolist(), repeats, strict=True)
        ]

    def is_whole(self, record: Record) -> bool:
        """A list of labels may hold nothing but ids."""
        return 2 * len(record.values.keys() & set(self._frame.columns)) > len(self._frame.columns)

    def _shared_columns(self, records: Sequence[Record]) -> list[str]:
        stored = set.intersection(*(set(record.values) for record in records))
        shared = [name for name in ([self._id] if self._id else self._frame) if name in stored]
        if not shared or (not self._id and 2 * len(shared) < len(stored)):
            advice = "give another --study or path, or an --id that both have"
            raise ValueError(
                f"the earlier answers are on the columns {some(sorted(stored))}; {advice}"
            )
        return shared


def _storable(cell: Any) -> Any:
    if pd.isna(cell):
        return None
    if isinstance(cell, bool | np.bool_):
        return bool(cell)
    return (
        int(cell)
        if isinstance(cell, Integral)
        else float(cell)
        if isinstance(cell, Real)
        else str(cell)
    )


def _comparable(cells: pd.Series) -> pd.Series:
    """Hash each cell. A spreadsheet may save 12.50 as 12.5, and a slip makes a column text."""
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    given = pd.Series(distinct)
    if pd.api.types.is_datetime64_any_dtype(given):
        given = given.map(str).where(given.notna())
    numbers = pd.to_numeric(given, errors="coerce").to_numpy(float, na_value=np.nan)
    hashes, is_text = pd.util.hash_array(numbers + 0.0), ~(np.abs(numbers) < 2**53)
    texts = given[is_text].astype("str").fillna("").str.strip()
    hashes[is_text] = pd.util.hash_array(texts.to_numpy(object))
    return pd.Series(hashes[codes], cells.index)


def _hashes(frame: pd.DataFrame) -> Ints:
    return np.asarray(pd.util.hash_pandas_object(frame, index=False))
