"""From a user's table to the numbers that a forest may see."""

import hashlib
import re
import warnings
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from parwis._util.arrays import Floats
from parwis._util.messages import quote, some, unknown
from parwis._util.names import plain

MAX_ROWS = 5_000_000

_LABEL = re.compile(
    r"(.*_)?(labels?|ground_?truth)|(is_?)?(anomal(y|ous)|outlier|fraud|attack)(_flag)?"
    r"|class|target|truth|y_true|verdict"
)
_ID = re.compile(r"(.*_)?(id|uuid)|index|row|row_number|unnamed_0")


@dataclass(frozen=True)
class Features:
    names: list[str]
    centre: Floats
    scale: Floats
    standard: Floats  # each value's distance from its column's centre, in that column's scale
    digest: str  # of the values as they were given

    def oddest(self, row: int, count: int) -> pd.DataFrame:
        """The row's most unusual values, beside what is usual."""
        own = self.standard[row]
        columns = np.argsort(-np.abs(own), kind="stable")[:count]
        level = self.standard[:, columns] == own[columns]
        below = self.standard[:, columns] < own[columns]
        table = {
            "value": (self.centre + own * self.scale)[columns],
            "median": self.centre[columns],
            "percentile": 100 * (below.mean(axis=0) + level.mean(axis=0) / 2),
        }
        return pd.DataFrame(table, pd.Index([self.names[c] for c in columns], name="feature"))


def role_by_name(name: str) -> str | None:
    if _LABEL.fullmatch(plain(name)):
        return "a label"
    is_id = not name or _ID.fullmatch(plain(name)) or name.endswith(("Id", "ID"))
    return "an id" if is_id else None


def prepare(table: Any, ignore: Iterable[str]) -> Features:
    """Keep the usable columns, and name in a warning whatever is left out or filled in."""
    if np.ndim(table) != 2 or not 2 <= len(table) <= MAX_ROWS:
        raise ValueError(
            f"X must be a table of 2 to {MAX_ROWS:,} rows, not of shape {np.shape(table)}"
        )
    frame, named = pd.DataFrame(table, copy=False).infer_objects(), isinstance(table, pd.DataFrame)
    titles, ignored = list(map(str, frame.columns)), list(map(str, ignore))
    for name in ignored:
        if name not in titles:
            raise unknown("column", name, titles)
    notes, digest = defaultdict(list), hashlib.sha256()
    kept: list[tuple[str, float, float]] = []
    standard = np.empty(frame.shape, np.float32, order="F")  # trees split on 32-bit numbers
    for name, (_, column) in zip(titles, frame.items(), strict=True):
        if name in ignored:
            continue
        if reason := _unusable(name, column, named):
            notes[f"left out as {reason}"].append(name)
            continue
        values = column.to_numpy(float, na_value=np.nan)
        if np.isinf(values).any():
            raise ValueError(f"row {np.isinf(values).argmax()}, column {quote(name)}: not finite")
        if np.isnan(values).any():
            notes["missing values replaced by the median"].append(name)
        if named and np.isin(values, (0, 1)).all():
            notes["used, but ignore any that is a label, as they hold only 0 and 1"].append(name)
        digest.update(np.nan_to_num(values, nan=np.inf).astype("<f8").tobytes())
        centre = np.nanmedian(values)
        offsets = np.nan_to_num(values - centre)
        scale = np.abs(offsets).mean()
        standard[:, len(kept)] = offsets / scale
        kept.append((name, centre, scale))

    listed = [f"{note}: {some(names, 8)}" for note, names in notes.items()]
    if not kept:
        raise ValueError("; ".join(["no column of numbers is left", *listed]))
    standard = standard[:, : len(kept)]
    row_hashes = pd.util.hash_pandas_object(pd.DataFrame(standard), index=False)
    if repeats := row_hashes.duplicated().sum():
        listed.append(f"{repeats:,} rows repeat an earlier one, and are asked about on their own")
    for note in listed:
        warnings.warn(note, stacklevel=3)
    names, centres, scales = zip(*kept, strict=True)
    return Features(list(names), np.array(centres), np.array(scales), standard, digest.hexdigest())


def _unusable(name: str, column: pd.Series, named: bool) -> str | None:
    if role := role_by_name(name):
        return role
    if not pd.api.types.is_numeric_dtype(column):
        return "text"
    values = column.dropna().to_numpy(float)
    if not len(values) or values.min() == values.max():
        return "constant"
    if name.lower() == "y" and len(np.unique(values)) == 2:
        return "a label"
    return "an id" if named and len(values) > 20 and (np.diff(values) == 1).all() else None
