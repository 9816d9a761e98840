"""Say what stands out in a row, in the table's own words. Each figure is one of today's rows."""

from functools import cache

import numpy as np
import pandas as pd

from parwis._util.arrays import Floats, Ints
from parwis.anomalies.expected import Usual
from parwis.anomalies.features import Feature, Features
from parwis.anomalies.groupings import Grouping

TAIL, FAR_FROM_USUAL = 0.02, 3
"""An amount is worth a mention among the highest or lowest so many, or so many spreads off."""
COMBINATION = "combination"
NONE_ALONE = "no single value is odd, so its rank comes from its values together"


class Reasons:
    def __init__(self, features: Features) -> None:
        self._features, self._n = features, len(features.frame)
        self._ordered, self._counts = cache(self._ordered_of), cache(self._counts_of)

    def oddest(self, row: int, count: int | None) -> list[int]:
        """Give the row's most unusual feature in each column that stands out."""
        features, by_name = self._features, dict[str, int]()
        for place in np.argsort(-np.abs(features.standard[row]), kind="stable").tolist():
            if self._stands_out(row, place):
                by_name.setdefault(features.each[place].name, place)
        return list(by_name.values())[:count]

    def table(self, row: int, count: int | None) -> pd.DataFrame:
        rows = {}
        for place in self.oddest(row, count):
            feature, figures = self._features.each[place], (np.nan, np.nan, np.nan)
            if feature.amounts is not None:
                below, above = self._shares(row, place)
                median = feature.usual.medians[row] if feature.usual else self._median(place)
                figures = feature.amounts[row], median, 50 * (1 + below - above)
            rows[feature.name] = *figures, self.words(row, place)
        rows = rows or {COMBINATION: (np.nan, np.nan, np.nan, NONE_ALONE)}
        columns = ["value", "median", "percentile", "reason"]
        return pd.DataFrame(rows.values(), pd.Index(rows, name="feature"), columns)

    def line(self, row: int) -> str:
        each = self._features.each
        parts = (f"{each[place].name}: {self.words(row, place)}" for place in self.oddest(row, 3))
        return "; ".join(parts) or NONE_ALONE

    def words(self, row: int, place: int) -> str:
        feature = self._features.each[place]
        text = self._features.text(row, feature.name)
        if feature.usual:
            return f"{text}, {self._against_usual(row, feature, feature.usual)}"
        if feature.kinds:
            codes, names = feature.kinds
            kind = names[codes[row]]
            is_plain = text.strip().lower() in (kind, kind.removesuffix(".0"))
            parts = [text] if is_plain else [text, kind] if text else [kind]
            return ", ".join([*parts, f"{self._counts(place)[codes[row]]:,} of {self._n:,}"])
        below, above = self._shares(row, place)
        side, share = ("above", below) if below > above else ("below", above)
        size, median = len(self._ordered(place)), feature.style.write(self._median(place))
        rows = f"{size:,} rows" + (" with a number" if size < self._n else "")
        return f"{text}, {side} {np.floor(1000 * share) / 10:g}% of the {rows} (median {median})"

    def _against_usual(self, row: int, feature: Feature, usual: Usual) -> str:
        amount, median = np.asarray(feature.amounts)[row], usual.medians[row]
        how = "above" if amount > median else "below"
        if min(amount, median) > 0 and not 2 / 3 < (ratio := amount / median) < 1.5:
            how = f"{float(f'{ratio:.2g}'):.12g} times".replace(".", feature.style.decimal)
        conditions = [self._condition(row, grouping) for grouping in usual.groupings]
        used, unused = conditions[: usual.depth[row]], conditions[usual.depth[row] :]
        group = f"the {usual.sizes[row]:,} rows with {' and '.join(used)}"
        wider = f" (too few of them have {unused[0]})" if unused else ""
        return f"{how} the median of {feature.style.write(median)} in {group}{wider}"

    def _condition(self, row: int, grouping: Grouping) -> str:
        if grouping.words:
            return f"{grouping.title} {grouping.words(int(grouping.codes[row]))}"
        value = self._features.text(row, grouping.title)
        return f'{grouping.title} "{value}"' if value else f"no {grouping.title}"

    def _stands_out(self, row: int, place: int) -> bool:
        feature = self._features.each[place]
        if not self._features.standard[row, place]:
            return False
        if feature.usual:
            return bool(abs(feature.usual.z[row]) >= FAR_FROM_USUAL)
        if feature.kinds:
            return True
        tail = max(TAIL, 1.01 / len(self._ordered(place)))  # a short table has its extremes too
        return max(self._shares(row, place)) >= 1 - tail

    def _shares(self, row: int, place: int) -> tuple[float, float]:
        """Of the rows below this one, and of those above it."""
        ordered, value = self._ordered(place), np.asarray(self._features.each[place].amounts)[row]
        first, last = (np.searchsorted(ordered, value, side) for side in ("left", "right"))
        return float(first / len(ordered)), float((len(ordered) - last) / len(ordered))

    def _median(self, place: int) -> float:
        ordered = self._ordered(place)
        return float(ordered[[(len(ordered) - 1) // 2, len(ordered) // 2]].mean())

    def _ordered_of(self, place: int) -> Floats:
        amounts = np.asarray(self._features.each[place].amounts)[: self._n]
        return np.sort(amounts[~np.isnan(amounts)])

    def _counts_of(self, place: int) -> Ints:
        kinds = self._features.each[place].kinds
        return np.bincount(kinds.codes[: self._n] if kinds else [])
