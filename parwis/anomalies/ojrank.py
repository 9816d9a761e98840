"""OJRank (Lamba & Akoglu 2019): move the answered row above, or below, rows paired with it."""

import math
from typing import Annotated, NamedTuple

import numpy as np
from annotated_types import Ge, Lt
from scipy.special import expit

from parwis._util.arrays import Flags, Floats, Ints
from parwis.anomalies.ensemble import Ensemble, even_weights
from parwis.jit import compiled
from parwis.parameters import Count, Positive, Probability

BATCH = 100
MAX_STEPS = 1000


class Pairs(NamedTuple):
    """Row 0 of `columns` and `values` is the answered row u; row j + 1 is its j-th partner."""

    columns: Ints
    values: Floats
    targets: Floats
    masked: Flags  # the pair may move only u's own leaves


class OJRank:
    def __init__(
        self,
        ensemble: Ensemble,
        rng: np.random.Generator,
        pairs: Count,
        margin: Probability,
        step: Positive,
        momentum: Annotated[float, Ge(0), Lt(1)],
        mask: bool,
        mistakes_only: bool,
    ) -> None:
        self._ensemble, self._rng, self._weights = ensemble, rng, even_weights(ensemble)
        self._pairs, self._margin, self._descent = pairs, margin, (step, momentum)
        self._mask, self._mistakes_only = mask, mistakes_only
        self.scores = ensemble.scores(self._weights)

    def learn(self, rows: Ints, labels: Floats) -> None:
        scores, u, y = self.scores, rows[-1], labels[-1]
        if self._mistakes_only and y > 0:
            return
        history = rows[labels != y]
        sampled = self._sample(rows, y, self._pairs - len(history))
        nudged = np.minimum(1, (1 + y * self._margin) * expit(scores[u] - scores[sampled]))
        targets = np.concatenate([np.full(len(history), expit(y * np.ptp(scores))), nudged])
        masked = (np.arange(len(targets)) >= len(history)) & self._mask
        entries = self._ensemble.entries(np.concatenate([[u], history, sampled]))
        descend(self._weights, Pairs(*entries, targets, masked), *self._descent)
        self.scores = self._ensemble.scores(self._weights)

    def _sample(self, labelled: Ints, y: float, count: int) -> Ints:
        """Draw from the far half of the ranking, favouring its far end."""
        if count <= 0:
            return np.empty(0, int)
        scores, half = self.scores, len(self.scores) // 2
        split = np.argpartition(-scores, half)
        pool = np.sort(split[half:] if y > 0 else split[:half])
        pool = pool[~np.isin(pool, labelled)]
        depth = (scores.max() - scores[pool]) / (np.ptp(scores) or 1)
        # The earliest of exponential clocks are a weighted draw without replacement.
        clocks = self._rng.exponential(size=len(pool)) * (1 - 0.99 * depth) ** (y / 0.99)
        return pool[np.argpartition(clocks, count)[:count]] if count < len(pool) else pool


@compiled
def descend(weights: Floats, pairs: Pairs, step: float, momentum: float) -> None:
    """Gradient descent with momentum on the unit sphere, until the loss stops falling."""
    count, width = len(pairs.targets), len(weights)
    if count == 0:
        return
    chances, velocity = np.empty(count), np.zeros(width)
    loss, first = pair_loss(weights, pairs, chances), 0
    for _ in range(MAX_STEPS):
        for column in range(width):
            velocity[column] *= momentum
        add_gradient(velocity, step, pairs, chances, first, min(first + BATCH, count))
        first = first + BATCH if first + BATCH < count else 0
        for column in range(width):
            weights[column] -= velocity[column]
        shrink = 1 / math.sqrt(np.dot(weights, weights))
        for column in range(width):
            weights[column] *= shrink
        before, loss = loss, pair_loss(weights, pairs, chances)
        if np.dot(velocity, velocity) < 1e-12 or before - loss < 1e-8:
            break


@compiled
def pair_loss(weights: Floats, pairs: Pairs, chances: Floats) -> float:
    """The cross-entropy of all pairs. Writes each pair's chance that u is the odder row."""
    loss = own = 0.0
    for row in range(len(pairs.columns)):
        score = 0.0
        for entry in range(pairs.columns.shape[1]):
            score += pairs.values[row, entry] * weights[np.uint32(pairs.columns[row, entry])]
        if row == 0:
            own = score
        else:
            odds = math.exp(score - own)
            chances[row - 1] = 1 / (1 + odds)
            loss += math.log1p(odds) - (1 - pairs.targets[row - 1]) * (score - own)
    return loss


@compiled
def add_gradient(
    into: Floats, factor: float, pairs: Pairs, chances: Floats, first: int, end: int
) -> None:
    columns, total = pairs.columns, 0.0
    for pair in range(first, end):
        error = factor * (chances[pair] - pairs.targets[pair])
        total += error
        for entry in range(columns.shape[1]):
            column = columns[pair + 1, entry]
            if column == columns[0, entry] or not pairs.masked[pair]:
                into[np.uint32(column)] -= error * pairs.values[pair + 1, entry]
    for entry in range(columns.shape[1]):
        into[columns[0, entry]] += total * pairs.values[0, entry]
