"""What is expected of an amount: the median of the rows of its kind. It gives score and reason."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from parwis._util.arrays import Floats, Ints
from parwis.anomalies.groupings import Grouping

OF_A_KIND, OF_A_RELATION = 0.25, 0.6
"""The share of an amount's variance that categories must explain; and ranges of another column."""
FEWEST_ROWS, FEWEST_VALUES, MOST_PAIRED = 5, 10, 8
COMMON = 0.15
"""If this share of a group lies as far out as a row does, the row is not odd for it."""
BORROWED_ROWS = 20
"""A group's own spread counts as much as the common one once it has this many rows."""
SAMPLE, SMALL_SAMPLE = 50_000, 5000


class Usual(NamedTuple):
    """Each row's group is the narrowest with enough of today's rows that have an amount."""

    groupings: Sequence[Grouping]
    depth: Ints  # how many of them make up the row's group; 0 is the whole table
    medians: Floats
    sizes: Ints
    z: Floats  # how far the row departs from the median, in its group's spreads


class Amounts:
    """The first n are today's. The others, of rows that are gone, enter no figure."""

    def __init__(self, amounts: Floats, n: int) -> None:
        self._amounts, self._n = amounts, n
        known = np.flatnonzero(~np.isnan(amounts[:n]))
        self._is_positive = bool(np.mean(amounts[known] > 0) > 0.95)
        rows = known[amounts[known] > 0] if self._is_positive else known
        self._rows = np.random.default_rng(0).permutation(rows)[:SAMPLE]
        values = np.log(amounts[self._rows]) if self._is_positive else amounts[self._rows]
        self._sample = values.clip(*np.quantile(values, [0.01, 0.99]))

    def by_kind(self, categories: list[Grouping]) -> Usual | None:
        if first := self._best([], categories, OF_A_KIND, SAMPLE):
            others = [category for category in categories if category is not first]
            second = self._best([first], others, OF_A_KIND, SAMPLE)
            return self._usual([first, second] if second else [first], self._is_positive)
        # Two columns may tell much together, and nothing alone.
        few = [c for c in categories if not c.is_numbered][:MOST_PAIRED]
        for place, first in enumerate(few):
            if second := self._best([first], few[place + 1 :], OF_A_KIND, SMALL_SAMPLE):
                return self._usual([first, second], self._is_positive)
        return None

    def by_relation(self, scales: list[tuple[Grouping, ...]], kind: Usual | None) -> Usual | None:
        """Each scale comes as fine ranges and as coarse ones, which serve within a category."""
        if len(np.unique(self._sample)) < FEWEST_VALUES:  # a flag or a grade follows no curve
            return None
        for within in [[], list(kind.groupings[:1])] if kind else [[]]:
            offered = [scale[len(within)] for scale in scales]
            if best := self._best(within, offered, OF_A_RELATION, SMALL_SAMPLE, by_rank=True):
                ways = (self._usual([*within, best], ratio) for ratio in {False, self._is_positive})
                return _without_trend(min(ways, key=_unevenness), self._amounts)
        return None

    def _best(
        self,
        within: list[Grouping],
        offered: list[Grouping],
        least: float,
        size: int,
        by_rank: bool = False,
    ) -> Grouping | None:
        rows, rest = self._rows[:size], self._sample[:size]
        outer = within[0].codes[rows].astype(np.int64) if within else np.zeros(len(rows), np.int64)
        rest = rest - (np.bincount(outer, rest) / np.bincount(outer).clip(1))[outer]
        if by_rank:  # so that a burst of far-out rows makes no relation
            rest = pd.Series(rest).rank(pct=True).to_numpy()
        best = None
        for grouping in offered:
            codes = grouping.codes[rows]
            if grouping.is_numbered and _follows_the_order(rest, codes):
                continue
            share = _explained(rest, _joint(outer, codes) if within else codes)
            share /= 2 if grouping.is_numbered else 1  # they may be measurements after all
            if share >= least:
                best, least = grouping, share
        return best

    def _usual(self, groupings: list[Grouping], by_ratio: bool) -> Usual:
        amounts, n = self._amounts, self._n
        codes: Ints = np.zeros(len(amounts), np.int64)
        depth, sizes = codes, codes
        middles, spreads_by = np.zeros((3, len(amounts))), codes
        for level in range(len(groupings) + 1):
            codes = _joint(codes, groupings[level - 1].codes) if level else codes
            groups, every = pd.Series(amounts[:n]).groupby(codes[:n]), range(codes.max() + 1)
            own = groups.quantile(np.array([COMMON, 0.5, 1 - COMMON])).unstack().reindex(every)
            count = groups.count().reindex(every, fill_value=0).to_numpy()[codes]
            speaks = count >= FEWEST_ROWS if level else count >= 0
            middles = np.where(speaks, own.to_numpy()[codes].T, middles)
            sizes, depth = np.where(speaks, count, sizes), np.where(speaks, level, depth)
            spreads_by = codes if level == 1 else spreads_by
        low, medians, high = middles
        with np.errstate(divide="ignore", invalid="ignore"):
            rest = np.log(amounts / medians) if by_ratio else amounts - medians
        rest[~np.isfinite(rest) | (depth == 0)] = np.nan
        values = self._sample if by_ratio else amounts[self._rows]
        least_spread = np.median(np.abs(values - np.median(values))) / 100 or 1e-9
        z = np.nan_to_num(_in_spreads(rest, spreads_by, least_spread))
        # A group may have two usual amounts, such as a toll and none.
        z = np.where((low <= amounts) & (amounts <= high), z.clip(-2, 2), z)
        return Usual(groupings, depth, medians, sizes.astype(int), z)


def _joint(outer: Ints, inner: Ints) -> Ints:
    return np.asarray(pd.factorize(outer * (int(inner.max()) + 1) + inner)[0])


def _explained(values: Floats, codes: Ints) -> float:
    """Omega squared, which is about 0 for groups that mean nothing, however many they are."""
    counts = np.bincount(codes)
    is_kept = counts > 1
    n, many = counts[is_kept].sum(), np.count_nonzero(is_kept)
    if many < 2 or counts[counts >= FEWEST_ROWS].sum() < len(values) / 2:
        return 0.0
    kept = values[is_kept[codes]]
    means = np.bincount(codes, values - kept.mean())[is_kept] / counts[is_kept]
    total, between = n * kept.var(), counts[is_kept] @ means**2
    if total < 1e-20:
        return 0.0
    return float((between - (many - 1) * (total - between) / (n - many)) / total)


def _follows_the_order(values: Floats, codes: Ints) -> bool:
    counts = np.bincount(codes)
    means = np.bincount(codes, values)[counts > 1] / counts[counts > 1]
    return bool(means[1:] @ means[:-1] > 0.3 * means @ means)


def _unevenness(usual: Usual) -> float:
    """Differences or ratios: the right one leaves the ordinary rows about equally far off."""
    middle, far = np.quantile(np.abs(usual.z), [0.5, 0.95])
    return float(far / (middle + 0.01))


def _without_trend(usual: Usual, amounts: Floats) -> Usual:
    """The first and the last range are open, so going on with the trend there breaks nothing."""
    scale, z = usual.groupings[-1], np.where(usual.depth == len(usual.groupings), usual.z, 0)
    if scale.edges is not None and len(scale.edges):
        for end, beside in ((0, 1), (len(scale.edges), len(scale.edges) - 1)):
            last, before = (pd.Series(amounts[scale.codes == c]).median() for c in (end, beside))
            z[(scale.codes == end) & (z * (last - before) > 0)] = 0
        z[scale.codes > len(scale.edges)] = 0
    return usual._replace(z=z)


def _in_spreads(rest: Floats, codes: Ints, least_spread: float) -> Floats:
    """Each side has a spread of its own, as amounts are skewed; and so has each group."""
    z = rest.copy()
    for side in (rest > 0, rest < 0):
        share = 1 - 0.05 * np.count_nonzero(~np.isnan(rest)) / max(1, side.sum())
        spread = np.quantile(np.abs(rest[side]), share) / 1.645 if share > 0 else 0
        z[side] /= max(spread, least_spread)
    own = np.nan_to_num(pd.Series(np.abs(z)).groupby(codes).transform("median")) / 0.6745
    counts = np.bincount(codes)[codes]
    return np.asarray(
        z / np.maximum(0.5, (counts * own + BORROWED_ROWS) / (counts + BORROWED_ROWS))
    )
