"""What the answers have shown about the items' features."""

from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
import pandas as pd

from parwis._util.arrays import Flags, Floats
from parwis._util.messages import some
from parwis.model.features import Features, Value
from parwis.model.kernel import MOSTLY_UNIQUE

MOST_RANGES, MOST_CATEGORIES = 6, 12
HELPED, DID_NOT_HELP = 0.9, 0.25
RISK = 0.05
"""Of naming a column that has no bearing, shared among its values."""


@dataclass(frozen=True, eq=False)
class Learned:
    """`helped` is the chance that the features tell anything of the scores.

    `effects` has a row for each `feature` and `value`: how far the mean log score of its `items`
    lies from that of all, as `effect`, with a 95% interval from `low` to `high`.
    """

    helped: float
    effects: pd.DataFrame
    matter: list[str]  # the columns in which some value clearly stands out
    unused: list[str]  # those that are constant, or ids

    def __repr__(self) -> str:
        words = "The answers do not yet say whether the features help."
        if not DID_NOT_HELP < self.helped < HELPED:
            words = f"The features {'helped' if self.helped >= HELPED else 'did not help'}."
        others = [name for name in self.effects["feature"].unique() if name not in self.matter]
        if self.matter:
            words += f" The score goes with {some(self.matter, 8)}."
            words += f" No such link is clear for {some(others, 8)}." if others else ""
        if self.unused:
            words += " Left out, as the same for all items or different for all: "
            words += f"{some(self.unused, 8)}."
        return words


def learned(features: Features, draws: Floats, active: Flags, helped: float) -> Learned:
    """`draws` are rows of log scores."""
    rows: list[tuple[Any, ...]] = []
    matter, unused = [], []
    for place, name in enumerate(features.columns):
        if not (groups := _groups(features.column(place), active)):
            unused.append(name)
            continue
        members = np.array(list(groups.values()), np.float32).T
        effects = draws @ (members / members.sum(axis=0)) - draws[:, active].mean(axis=1)[:, None]
        low, high = np.quantile(effects, [0.025, 0.975], axis=0)
        sizes = members.sum(axis=0).astype(int)
        rows += zip(repeat(name), groups, sizes, effects.mean(axis=0), low, high)
        above = (effects > 0).mean(axis=0)
        if np.minimum(above, 1 - above).min() < RISK / 2 / (len(groups) - 1):
            matter.append(name)
    table = pd.DataFrame(rows, columns=["feature", "value", "items", "effect", "low", "high"])
    return Learned(helped, table, matter, unused)


def _groups(values: list[Value], active: Flags) -> dict[str, Flags]:
    """Mark the items of each value, or range of values; none if the column groups nothing."""
    column = pd.Series(values, dtype=object).where(active)
    counts, groups = column.value_counts(), {}
    if any(isinstance(value, str) for value in counts.index):
        if len(counts) > max(2, MOSTLY_UNIQUE * active.sum()):
            return {}
        groups = {value: column == value for value in sorted(counts.index[:MOST_CATEGORIES])}
    elif len(counts):
        numbers = column.astype(float)
        shares = numbers.rank(method="dense" if len(counts) <= MOST_RANGES else "max", pct=True)
        parts = np.ceil((shares * min(len(counts), MOST_RANGES)).round(6))
        for part, own in numbers.groupby(parts):
            label = f"{own.min():g}" + (f" to {own.max():g}" if own.nunique() > 1 else "")
            groups[label] = parts == part
    groups["(none)"] = column.isna() & active
    found = {label: marks.to_numpy() for label, marks in groups.items() if marks.any()}
    return found if len(found) > 1 else {}
