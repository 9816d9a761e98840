"""Estimates that carry their standard errors through sums and ratios."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import ndtr, ndtri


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

    @property
    def strength(self) -> float:
        return self.value / (self.error or 1)

    def reach(self, level: float) -> float:
        return float(ndtri(1 - level / 2) * self.error) or np.nan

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
