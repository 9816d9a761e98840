"""The usual rules for rows that are no answer, or the same answer again. Each says what it did."""

import re
from collections.abc import Collection

import numpy as np
import pandas as pd

from parwis._util.messages import option, quote, some, warn
from parwis.scores.readers.reading import Reading
from parwis.tables.cells import squeezed
from parwis.tables.table import Table

_VOID = """
    walkover w/o cancelled canceled postponed abandoned forfeit void awarded invalid scheduled
""".split()
_ROW_ID = re.compile(
    "(game|match|fixture|bout|fight|battle|duel|comparison|vote|ballot|answer|response|respondent"
    "|voter|judge?ment|decision|annotation|assignment|submission|record|row|cvr)(id|no|number|uuid)"
    "|u?u?id"
)


class NoRowsKept(ValueError):
    """Among several files, one may have none of the rows that were asked for."""


def chosen_rows(table: Table, reading: Reading) -> tuple[Table, frozenset[str]]:
    """Also give each COLUMN=VALUE that no row has."""
    kept, absent = np.ones(len(table), bool), set[str]()
    for wanted, conditions in ((True, reading.where), (False, reading.without)):
        for name, values in conditions.items():
            cells = table.cells[table.column(name)]
            absent |= {f"{name}={value}" for value in set(values) - set(cells.unique())}
            kept &= cells.isin(values).to_numpy() == wanted
            if not kept.any():
                condition = f"{'with' if wanted else 'without'} {some(values)}"
                raise NoRowsKept(
                    f"{table.path}: no row is left {condition} in column {quote(name)}; "
                    f"it has {some(cells.unique(), 8)}"
                )
    return table.rows(kept), frozenset(absent)


def with_gaps(table: Table, columns: Collection[int], reading: Reading) -> Table:
    """Empty the cells that hold one of the numbers that mean no answer."""
    gaps = {f"{gap:g}" for gap in reading.missing_numbers}
    if not gaps:
        return table
    return table.reworded(
        list(columns), lambda text: "" if re.sub(r"[.,]0*$", "", text) in gaps else text
    )


def played_once(table: Table, unused: Collection[int], same: list[int]) -> Table:
    """Leave out the rows that are void, or repeats. Rows on one thing agree in `same`."""
    for column in unused:
        is_void = table.cells[column].isin(spellings(*_VOID)).to_numpy()
        if is_void.any() and not is_void.all():
            words = f"{quote(table.title(column))} is {some(table.cells[column][is_void].unique())}"
            warn(table.path, f"left out every row whose {words} ({is_void.sum():,})")
            table = table.rows(~is_void)
    ids = (c for c, title in enumerate(table.header) if _ROW_ID.fullmatch(squeezed(title)))
    for column in (column for column in ids if column not in same):
        table = _each_id_once(table, column, same)
    return table


def _each_id_once(table: Table, column: int, same: list[int]) -> Table:
    ids = table.cells[column]
    repeats = table.cells[ids.duplicated(keep=False) & (ids != "")]
    is_copy = repeats.duplicated([c for c, title in enumerate(table.header) if title])
    differing = repeats[~is_copy]
    # An id that mostly stands on several different rows is that of a series, and not of an answer.
    if 2 * differing[column][differing[column].duplicated()].nunique() > ids.nunique():
        return table
    if (is_other := differing.duplicated([column, *same])).any():
        row, title = table.cells.index.get_loc(is_other.idxmax()), table.title(column)
        raise table.fault(
            row,
            column,
            f"{quote(ids.iloc[row])} is on an earlier row too, which differs; "
            f"delete one of them, or count every row with {option('ignore', title)}",
        )
    if is_copy.any():
        copies = f"left out every row that repeats another, {quote(table.title(column))} and all"
        warn(table.path, f"{copies} ({is_copy.sum():,})")
    return table.rows(~table.cells.index.isin(repeats.index[is_copy]))


def first_mentions(table: Table, voter: pd.Series, item: pd.Series) -> pd.Series:
    """Mark where each question first names an item."""
    is_first = ~pd.DataFrame({"voter": voter, "item": item}).duplicated()
    warn_of_second_mentions(table.path, voter[~is_first].nunique())
    return is_first


def warn_of_second_mentions(source: object, questions: int) -> None:
    if questions:
        warn(
            source, f"where an answer names an item twice, the first mention counts ({questions:,})"
        )


def spellings(*words: str) -> list[str]:
    return [spelling for word in words for spelling in (word, word.title(), word.upper())]
