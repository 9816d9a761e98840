"""What a whole log says about each item, whatever order the answers came in.

Log scores have a Gaussian prior whose spread is itself uncertain. For each spread the posterior is
taken as Gaussian about its mode (Laplace), and the spreads are weighted by how well they fit.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg import solve_triangular
from scipy.special import ndtr, softmax

from parwis._util.arrays import Flags, Floats
from parwis.model.evidence import Evidence
from parwis.model.fit import DENSE_UP_TO, curvatures, information, log_posterior, maximum_likelihood

SPREADS = 0.2 * np.sqrt(2) ** np.arange(10)
TYPICAL_SPREAD, SPREAD_LOG_SD = 0.8, 0.6
"""The median of the prior on the spread, and the SD of its logarithm."""
DRAWS = 4000
MOST_NUMBERS = 2_000_000
"""Draws × items. A large field gets fewer draws."""


class Posterior(NamedTuple):
    mean: Floats
    sd: Floats
    p_best: Floats
    p_top: Floats


class _Gaussian(NamedTuple):
    mode: Floats
    precision: Floats  # a matrix, or only its diagonal for a large field
    root: Floats  # its Cholesky factor
    log_weight: float


def posterior(evidence: Evidence, active: Flags, k: int) -> Posterior:
    """Withdrawn items still inform the fit, but cannot be best."""
    parts: list[_Gaussian] = []
    for spread in SPREADS:
        parts.append(_laplace(evidence, spread, parts[-1].mode if parts else None))
        if parts[-1].log_weight < max(part.log_weight for part in parts) - 8:
            break
    weights, rng = softmax([part.log_weight for part in parts]), np.random.default_rng(0)
    mean = weights @ np.array([part.mode for part in parts])

    pairs = max(8, min(DRAWS, MOST_NUMBERS // len(mean)) // 2)
    counts = np.diff(np.round(np.cumsum([0, *weights]) * pairs)).astype(int)
    variance, p_best, p_top = np.zeros((3, len(mean)))
    for part, weight, count in zip(parts, weights, counts, strict=True):
        variance += weight * (_variance(part) + (part.mode - mean) ** 2)
        if count:
            chances = _chances(part, active, {1, k}, count, rng)
            p_best, p_top = p_best + count * chances[1], p_top + count * chances[k]
    return Posterior(
        mean, np.sqrt(variance), p_best / p_best.sum(), np.minimum(1, k * p_top / p_top.sum())
    )


def _laplace(evidence: Evidence, spread: float, start: Floats | None) -> _Gaussian:
    n, prior = len(evidence.items), spread**-2
    mode = maximum_likelihood(evidence, prior, start)
    weights = curvatures(evidence, mode)
    if n <= DENSE_UP_TO:
        precision = information(evidence, weights, prior)
        root = np.linalg.cholesky(precision)
    else:
        precision = evidence.totals(weights, weights) + prior
        root = np.sqrt(precision)
    fit = log_posterior(evidence, mode, prior) - np.log(_diagonal(root) * spread).sum()
    return _Gaussian(
        mode, precision, root, fit - (np.log(spread / TYPICAL_SPREAD) / SPREAD_LOG_SD) ** 2 / 2
    )


def _diagonal(matrix: Floats) -> Floats:
    return np.diag(matrix) if matrix.ndim == 2 else matrix


def _variance(part: _Gaussian) -> Floats:
    """Of each log score less the field's mean, since comparisons say nothing about that mean."""
    if part.precision.ndim == 1:
        return 1 / part.precision
    covariance = np.linalg.inv(part.precision)
    return np.asarray(np.diag(covariance) - covariance.mean())


def _chances(
    part: _Gaussian, active: Flags, places: set[int], count: int, rng: np.random.Generator
) -> dict[int, Floats]:
    """Each item's chance to be within each of these top places.

    Only the other items are drawn; the item's own chance to pass them is then exact. That, and
    drawing in mirrored pairs, leaves far less noise than counting winners would.
    """
    noise, precision = rng.standard_normal((len(active), count)), _diagonal(part.precision)[:, None]
    if part.root.ndim == 2:
        shifts = solve_triangular(part.root.T, noise, check_finite=False)
        pulls = shifts - part.root @ noise / precision
    else:
        shifts, pulls = noise / part.root[:, None], np.zeros_like(noise)
    mode = np.where(active, part.mode, -np.inf)[:, None]
    draws, expected = mode + np.hstack([shifts, -shifts]), mode + np.hstack([pulls, -pulls])
    chances = {}
    for k in places:
        outside, inside = np.partition(draws, [-k - 1, -k], axis=0)[[-k - 1, -k]]
        bar = np.where(draws >= inside, outside, inside)
        chances[k] = ndtr((expected - bar) * np.sqrt(precision)).mean(axis=1)
    return chances
