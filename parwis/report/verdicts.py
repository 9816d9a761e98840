"""From measured contrasts to verdicts, corrected for their number."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd
from scipy.special import ndtr

from parwis.arrays import Flags, Floats

LEVEL = 0.05


@dataclass(frozen=True)
class Estimate:
    """A value, with how it moves for one standard error of each independent mean behind it."""

    value: float
    errors: dict[Hashable, float] = field(default_factory=dict)

    @property
    def error(self) -> float:
        return float(np.sqrt(sum(part**2 for part in self.errors.values())))

    @property
    def p_value(self) -> float:
        if self.error == 0:
            return float(self.value == 0)
        return float(2 * ndtr(-abs(self.value) / self.error))

    def __sub__(self, other: "Estimate") -> "Estimate":
        return weighted([self, other], [1, -1])

    def log(self) -> "Estimate":
        value = max(self.value, 1e-6)
        return Estimate(np.log(value), {key: part / value for key, part in self.errors.items()})


def weighted(estimates: Sequence[Estimate], weights: Iterable[float]) -> Estimate:
    value, errors = 0.0, dict[Hashable, float]()
    for estimate, weight in zip(estimates, weights, strict=True):
        value += weight * estimate.value
        for key, part in estimate.errors.items():
            errors[key] = errors.get(key, 0.0) + weight * part
    return Estimate(value, errors)


def mean(estimates: Iterable[Estimate]) -> Estimate:
    listed = list(estimates)
    if not listed:
        raise LookupError("nothing was measured")
    return weighted(listed, [1 / len(listed)] * len(listed))


def holm(p_values: Floats) -> Flags:
    """Say which tests are significant, with a 5% chance of any false one (Holm 1979)."""
    order, significant = np.argsort(p_values), np.zeros(len(p_values), bool)
    passes = p_values[order] <= LEVEL / np.arange(len(p_values), 0, -1)
    significant[order] = np.logical_and.accumulate(passes)
    return significant


def tally(signs: Iterable[float]) -> dict[str, int | str]:
    """Judge a claim by its contrasts: +1 significantly for it, −1 against it, 0 undecided."""
    counts = Counter(signs)
    if counts[1] == counts.total():
        verdict = "holds"
    elif counts[1] > counts[-1]:
        verdict = "holds in part"
    else:
        verdict = "fails"
    return {"verdict": verdict, "for": counts[1], "against": counts[-1], "undecided": counts[0]}


def markdown(claims: pd.DataFrame) -> str:
    rows = [
        "| | claim | verdict | measured [95% interval] | for / against / undecided | worst case |",
        "|---|---|---|---|---|---|",
    ]
    for row in claims.to_dict("records"):
        measured = counts = worst = ""
        if row["verdict"] != "not tested":
            interval = f" [{row['low']:.3g}, {row['high']:.3g}]" if pd.notna(row["low"]) else ""
            measured = f"{row['value']:.3g}{interval} {row['unit']}"
            counts = " / ".join(f"{row[key]:.0f}" for key in ("for", "against", "undecided"))
            worst = row["worst"]
        cells = [row["claim"], row["statement"], f"**{row['verdict']}**", measured, counts, worst]
        rows.append("| " + " | ".join(str(cell).replace("|", "\\|") for cell in cells) + " |")
    return "\n".join(rows) + "\n"
