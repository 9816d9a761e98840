"""From a user's table to the numbers that a forest may see."""

import hashlib
import warnings
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
import pandas as pd

from parwis._util.arrays import Floats, Ints
from parwis._util.messages import some
from parwis.anomalies.columns import Kinds, read_column
from parwis.anomalies.ensemble import RARE, Detectors, Ensemble, Forest
from parwis.anomalies.sheet import EXPORTED, Sheet, role_by_name

RARER = 10
"""A kind of value is rare if a typical row's kind is over this many times as common."""


@dataclass(frozen=True)
class Feature:
    """A column's amounts, or how rare its kinds of value are."""

    name: str
    centre: float
    scale: float
    kinds: Kinds | None


@dataclass(frozen=True)
class Features:
    frame: pd.DataFrame  # today's rows
    each: list[Feature]
    standard: Floats  # each value's distance from its feature's centre, in that feature's scale
    digest: str  # of the amounts as they were given

    def ensemble(self, are_detectors: bool, seed: int) -> Ensemble:
        if are_detectors:
            return Detectors(self.standard.astype(float))
        return Forest(self.standard, seed, np.array([f.kinds is not None for f in self.each]))

    def oddest(self, row: int, count: int) -> list[int]:
        """The row's most unusual feature in each of its most unusual columns."""
        own, by_name = self.standard[row], dict[str, int]()
        for place in np.argsort(-np.abs(own), kind="stable").tolist():
            if own[place] or self.each[place].kinds is None:
                by_name.setdefault(self.each[place].name, place)
        return list(by_name.values())[:count]

    def explain(self, row: int, count: int) -> pd.DataFrame:
        places = self.oddest(row, count)
        names = pd.Index([self.each[place].name for place in places], name="feature")
        rows = [self._reason(row, place) for place in places]
        return pd.DataFrame(rows, names, ["value", "median", "percentile", "reason"])

    def nearest(self, row: int, others: list[int], count: int) -> list[int]:
        points = self.standard[[row, *others]].clip(-6, 6)
        order = np.argsort(np.linalg.norm(points[1:] - points[0], axis=1), kind="stable")
        return [others[place] for place in order[:count]]

    def text(self, row: int, name: str) -> str:
        cell = self.frame[name].iloc[row]
        return "" if pd.isna(cell) else f"{cell:.6g}" if isinstance(cell, float) else str(cell)

    def _reason(self, row: int, place: int) -> tuple[float, float, float, str]:
        feature, n = self.each[place], len(self.frame)
        values, text = self.standard[:n, place], self.text(row, feature.name)
        percentile = 50 * float((values < values[row]).mean() + (values <= values[row]).mean())
        if feature.kinds is None:
            usual = self.text(int(np.abs(values).argmin()), feature.name)
            side = "above" if percentile > 50 else "below"
            share = (values < values[row] if percentile > 50 else values > values[row]).mean()
            reason = f"{text}, {side} {np.floor(1000 * share) / 10:g}% of the rows"
            reason += f"; the median is {usual or format(feature.centre, '.6g')}"
            return feature.centre + values[row] * feature.scale, feature.centre, percentile, reason
        codes, names = feature.kinds
        kind = names[codes[row]]
        words = [text] if kind == text.strip().lower() else [text, kind] if text else [kind]
        reason = ", ".join([*words, f"{(codes[:n] == codes[row]).sum():,} of {n:,}"])
        return np.nan, np.nan, percentile, reason


def prepare(
    sheet: Sheet, gone: pd.DataFrame, ignored: Collection[str], numbers_only: bool
) -> Features:
    """Keep the usable columns, and name in a warning whatever is left out or filled in."""
    n, notes, digest = len(sheet.frame), defaultdict(list), hashlib.sha256()
    numbers_only = numbers_only or bool((sheet.frame.dtypes == "bool").all())
    each: list[Feature] = []
    standard: list[Floats] = []

    def keep(name: str, values: Floats, kinds: Kinds | None = None) -> None:
        centre = float(np.nanmedian(values))
        offsets = np.nan_to_num(values - centre)
        each.append(Feature(name, centre, scale := np.abs(offsets).mean(), kinds))
        standard.append((offsets / scale).astype(np.float32))  # trees split on 32-bit numbers

    for name, cells in sheet.frame.items():
        if name in ignored or (name in EXPORTED and not numbers_only):
            continue
        if role := role_by_name(name):
            notes[f"left out as {role}"].append(name)
            continue
        amounts, all_kinds, note = read_column(sheet, name, _followed(cells, gone), numbers_only)
        reason = "text" if amounts is None else _unusable(name, amounts[:n], sheet.is_named)
        if amounts is not None and reason is None:
            if np.isnan(amounts[:n]).any():
                notes["missing values replaced by the median"].append(name)
            if sheet.is_named and np.isin(amounts, (0, 1)).all():
                notes["used, but ignore any that is a label, as they hold only 0 and 1"] += [name]
            digest.update(np.nan_to_num(amounts, nan=np.inf).astype("<f8").tobytes())
            keep(name, amounts)
        for kinds in all_kinds if reason not in ("a label", "an id") else ():
            if (rarity := _rarity(kinds.codes, n)).any():
                keep(name, rarity, kinds)
        if note:
            notes[note].append(name)
        if not each or each[-1].name != name:
            why = " with no rare value" if all_kinds and amounts is None else ""
            notes[f"left out as {reason}{why}"].append(name)

    listed = [f"{note}: {some(names, 8)}" for note, names in notes.items()]
    if not each:
        raise ValueError("; ".join(["no column of numbers or of rare values is left", *listed]))
    matrix = np.array(standard).T
    row_hashes = pd.util.hash_pandas_object(pd.DataFrame(matrix[:n], copy=False), index=False)
    if repeats := row_hashes.duplicated().sum():
        listed.append(
            f"rows with the same features as an earlier one, each asked about: {repeats:,}"
        )
    for note in listed:
        warnings.warn(note, stacklevel=3)
    return Features(sheet.frame, each, matrix, digest.hexdigest())


def _followed(cells: pd.Series, gone: pd.DataFrame) -> pd.Series:
    """A row that is gone counts as ordinary in a column that it never had."""
    if gone.empty:
        return cells
    earlier = gone[cells.name] if cells.name in gone else pd.Series([_ordinary(cells)] * len(gone))
    if pd.api.types.is_datetime64_any_dtype(cells):
        cells = cells.astype("str")
    if earlier.isna().all():
        return cells.reindex(range(len(cells) + len(gone)))
    return pd.concat([cells, earlier.infer_objects()], ignore_index=True)


def _ordinary(cells: pd.Series) -> object:
    numbers = pd.to_numeric(cells[:1000], errors="coerce").dropna().sort_values()
    return (
        cells[numbers.index[len(numbers) // 2]] if len(numbers) else next(iter(cells.mode()), None)
    )


def _rarity(codes: Ints, n: int) -> Floats:
    """It is 0 for all but the rare, so that a column with nothing to tell costs nothing."""
    counts = np.bincount(codes[:n], minlength=codes.max() + 1)
    typical, counts = counts @ counts / n, counts.clip(1)
    rarity = (typical / counts / RARER - 1).clip(0) * (counts <= max(1, RARE * n))
    return np.asarray(rarity[codes])


def _unusable(name: str, amounts: Floats, is_named: bool) -> str | None:
    values = amounts[~np.isnan(amounts)]
    if not len(values) or values.min() == values.max():
        return "constant"
    if name.lower() == "y" and len(np.unique(values)) == 2:
        return "a label"
    return "an id" if is_named and len(values) > 20 and (np.diff(values) == 1).all() else None
