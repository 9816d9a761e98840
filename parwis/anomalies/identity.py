"""Know a row again in another day's table: by its id, or else by its content."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Integral, Real
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype, is_string_dtype

from parwis._util.arrays import Ints
from parwis._util.messages import quote, some
from parwis.anomalies.sheet import EXPORTED, Sheet, is_counter, role_by_name

Hashing = Callable[[pd.Series], pd.Series]


class StoredRow(NamedTuple):
    """A row as a triage stores it, so that it can still teach when it is gone."""

    values: dict[str, Any]
    repeat: int  # how many rows of the same content stood above it
    copies: int = 0  # how many there were, with itself; format 2 did not say
    told_by: Sequence[str] = ()  # each column without which another row would have been the same


class Identity:
    """A column that is ignored, or looks like a label, may change. It only tells twins apart."""

    def __init__(self, sheet: Sheet, settings: dict[str, Any]) -> None:
        self._id = id_column = settings["id"]
        kept = {*settings["keep"], id_column}
        titles = [name for name in sheet.frame if name not in (*EXPORTED, settings["labels"])]
        self._frame = sheet.frame[[n for n in titles if n in kept or not is_counter(n)]]
        labelled = {name for name in titles if role_by_name(name) == "a label"}
        self._loose = ({*settings["ignore"]} | (labelled - kept)) - {id_column}
        if id_column and (twice := sheet.frame[id_column].astype("str").duplicated()).any():
            row = int(twice.argmax())
            problem = f"{quote(sheet.frame[id_column][row])} is the id of an earlier row too"
            raise ValueError(f"{sheet.place(row, id_column)}: {problem}")

    def records(self, rows: Sequence[int]) -> list[StoredRow]:
        chosen = self._frame.iloc[list(rows)]
        cells = [
            {name: _storable(cell) for name, cell in values.items()}
            for values in chosen.astype(object).to_dict("records")
        ]
        if self._id or not cells:
            return [StoredRow(values, repeat=0, copies=1) for values in cells]
        near = self._near(chosen).apply(_spellings)
        same = near.groupby(_hashes(near))
        repeats, copies = same.cumcount()[rows], same[near.columns[0]].transform("size")[rows]
        tells = self._tells(near).loc[rows]
        told_by = [list(near.columns[flags]) for flags in tells.to_numpy()]
        return list(map(StoredRow, cells, repeats.tolist(), copies.tolist(), told_by))

    def _near(self, chosen: pd.DataFrame) -> pd.DataFrame:
        """Keep the rows that may differ from a chosen one in no more than one firm column."""
        rows, misses = self._frame, np.zeros(len(self._frame), int)
        for name in (name for name in chosen if name not in self._loose):
            misses += ~rows[name].isin(chosen[name]).to_numpy()
            if (misses > 1).any():
                rows, misses = rows[misses <= 1], misses[misses <= 1]
        return rows

    def _tells(self, near: pd.DataFrame) -> pd.DataFrame:
        """Say for each cell whether it differs from that of a row which is otherwise the same."""
        salts = np.random.default_rng(0).integers(2**63, size=near.shape[1], dtype=np.uint64) | 1
        parts = near.to_numpy() * salts * ~near.columns.isin(self._loose)
        others = pd.DataFrame(parts.sum(axis=1, keepdims=True) - parts, near.index, near.columns)
        tells = pd.DataFrame(False, near.index, near.columns)
        for name in (name for name in near if not others[name].is_unique):
            tells[name] = near[name].groupby(others[name]).transform("nunique") > 1
        return tells

    def find(self, records: Sequence[StoredRow]) -> list[int]:
        """Give each record's row. Those with none get the numbers from the table's end on.

        A row that is spelt the same goes first. Failing that, a spreadsheet may have saved 12.50
        as 12.5, or the id 007 as 7: a row will do if every cell has the same value.
        """
        if not records:
            return []
        self._refuse_another_table(records)
        by_columns = defaultdict(list)
        for place, record in enumerate(records):
            by_columns[tuple(record.values), tuple(record.told_by)].append(place)
        found: dict[int, int | None] = {}
        for places in by_columns.values():
            for hashing in (_spellings, _values):
                if lost := [place for place in places if found.get(place) is None]:
                    rows = self._rows_of([records[place] for place in lost], hashing)
                    found |= dict(zip(lost, rows, strict=True))
        gone: dict[object, int] = {}
        return [
            gone.setdefault(self._key(record), len(self._frame) + len(gone)) if row is None else row
            for record, row in zip(records, map(found.get, range(len(records))), strict=True)
        ]

    def _needed(self, record: StoredRow) -> list[str]:
        """Give the columns by which a record is known."""
        if self._id:
            return [self._id]
        return [name for name in record.values if name not in self._loose or name in record.told_by]

    def _key(self, record: StoredRow) -> object:
        cells = frozenset((name, _spelling(record.values[name])) for name in self._needed(record))
        return cells, 0 if self._id else record.repeat

    def _rows_of(self, records: list[StoredRow], hashing: Hashing) -> list[int | None]:
        """The records all have the same columns."""
        shared = [name for name in records[0].values if name in self._frame]
        needed = [name for name in self._needed(records[0]) if name in shared]
        if self._id and hashing is _values:  # 007 may be another row than 7, so the rest must agree
            needed = [name for name in shared if name not in self._loose]
        if not needed or not (self._id or {*records[0].told_by} <= {*shared}):
            return [None] * len(records)
        wanted = pd.DataFrame([record.values for record in records], dtype=object)[shared]
        rows = self._frame
        for name in needed:  # each column leaves fewer rows for the next
            rows = rows[_values(rows[name]).isin(_values(wanted[name]))]
        if rows.empty:
            return [None] * len(records)
        rows, wanted = rows[shared].apply(hashing), wanted.apply(hashing)
        alike, same = _matches(rows[needed], wanted[needed]), _matches(rows, wanted)
        if self._id:
            return [next(iter(found), None) for found in alike]
        lacks_columns = len(needed) < len(self._needed(records[0]))
        return list(map(partial(_one_of, lacks_columns), records, alike, same))

    def changed(self, records: Sequence[StoredRow], rows: Sequence[int]) -> list[list[str]]:
        """For each record, the columns in which its row now holds another value."""
        if not self._id or not records:
            return [[] for _ in records]
        then = pd.DataFrame([record.values for record in records], dtype=object)
        now = self._frame.iloc[list(rows)].reset_index(drop=True)
        differs = {
            name: (_values(then[name]) != _values(now[name])).to_numpy()
            for name in now
            if name in then and name not in self._loose
        }
        return [
            [name for name in differs if name in record.values and differs[name][place]]
            for place, record in enumerate(records)
        ]

    def is_whole(self, record: StoredRow) -> bool:
        """A list of labels may hold nothing but ids."""
        return 2 * len(record.values.keys() & set(self._frame.columns)) > len(self._frame.columns)

    def _refuse_another_table(self, records: Sequence[StoredRow]) -> None:
        stored = set.intersection(*(set(record.values) for record in records))
        shared = stored & ({self._id} if self._id else set(self._frame.columns))
        if not shared or (not self._id and 2 * len(shared) < len(stored)):
            advice = "give another --study or path, or an --id that both have"
            raise ValueError(
                f"the earlier answers are on the columns {some(sorted(stored))}; {advice}"
            )


def _one_of(
    lacks_columns: bool, record: StoredRow, alike: list[int], same: list[int]
) -> int | None:
    """Choose among the rows that agree in the needed columns; the `same` agree in all."""
    copies = record.copies or record.repeat + 1
    if len(alike) == copies and (record.copies or len(same) in (0, copies)):
        return alike[record.repeat]
    if lacks_columns and len(same) > copies:  # a column that is gone may have told them apart
        return None
    return same[record.repeat] if record.repeat < len(same) else None


def _storable(cell: Any) -> Any:
    if pd.isna(cell):
        return None
    if isinstance(cell, bool | np.bool_):
        return bool(cell)
    if isinstance(cell, Integral):
        return int(cell)
    return float(cell) if isinstance(cell, Real) else str(cell)


def _spelling(cell: Any) -> str:
    """Give the same text for a cell and for its stored form, and for 7, 7.0 and "7"."""
    stored = _storable(cell)
    if isinstance(stored, float) and stored.is_integer():
        return str(int(stored))
    return "" if stored is None else str(stored)


def _spellings(cells: pd.Series) -> pd.Series:
    """Hash each cell as it is spelt."""
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    texts = np.array([_spelling(cell) for cell in distinct], object)
    return pd.Series(pd.util.hash_array(texts)[codes], cells.index)


def _values(cells: pd.Series) -> pd.Series:
    """Hash each cell: as a number if it can be one, since a slip can make a whole column text."""
    codes, distinct = pd.factorize(cells, use_na_sentinel=False)
    given = pd.Series(distinct)
    if not (is_numeric_dtype(given) or is_string_dtype(given)):
        given = given.astype(object).map(_storable)
    numbers = pd.to_numeric(given, errors="coerce").to_numpy(float, na_value=np.nan)
    hashes, is_text = pd.util.hash_array(numbers + 0.0), ~(np.abs(numbers) < 2**53)
    texts = given[is_text].astype("str").fillna("").str.strip()
    hashes[is_text] = pd.util.hash_array(texts.to_numpy(object))
    return pd.Series(hashes[codes], cells.index)


def _matches(rows: pd.DataFrame, wanted: pd.DataFrame) -> list[list[int]]:
    """For each wanted row, list the rows with the same cells."""
    by_content = defaultdict(list)
    for row, content in zip(rows.index.tolist(), _hashes(rows).tolist(), strict=True):
        by_content[content].append(row)
    return [by_content[content] for content in _hashes(wanted).tolist()]


def _hashes(frame: pd.DataFrame) -> Ints:
    return np.asarray(pd.util.hash_pandas_object(frame, index=False))
