"""What a whole log says about each item, whatever order the answers came in.

Log scores have a Gaussian prior of unknown spread, and the answers on one pair have an unknown
correlation. For each value of both the posterior is taken as Gaussian about its mode (Laplace), and
these are weighted by how well they fit. The best item is the one that asking all pairs would give.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from scipy.linalg import solve_triangular
from scipy.special import betaln, expit, log_expit, ndtr, softmax

from parwis._util.arrays import Flags, Floats, Ints
from parwis.model.correlation import CORRELATIONS, worth
from parwis.model.evidence import Evidence
from parwis.model.fit import (
    DENSE_UP_TO,
    curvatures,
    information,
    log_likelihood,
    maximum_likelihood,
)
from parwis.model.guess import NO_GUESS, Prior
from parwis.model.round_robin import count_places

SPREADS = 0.2 * np.sqrt(2) ** np.arange(10)
TYPICAL_SPREAD, SPREAD_LOG_SD = 0.8, 0.6
"""The median of the prior on the spread, and the SD of its logarithm."""
ANY_JUDGE = dict(zip(CORRELATIONS, (0.6, 0.15, 0.1, 0.15), strict=True))
"""The prior on the correlation."""
FIXED_JUDGE = {1.0: 1.0}
NEGLIGIBLE = 8
"""A fit this far behind the best, in log weight, counts for nothing."""
DRAWS = 4000
MOST_NUMBERS = 2_000_000
"""Draws × items. A large field gets fewer draws."""

_worth: Any = getattr(worth, "py_func", worth)  # on whole arrays


class Answers(NamedTuple):
    a: Ints
    b: Ints
    outcome: Floats  # what a scored
    weight: Floats
    question: Ints | None = None  # shared by the rows of one choice from a set


class Posterior(NamedTuple):
    mean: Floats
    sd: Floats
    p_best: Floats
    p_top: Floats
    held: tuple[float, float, float] | None  # the guess's correlation with the log scores; 95% ends


class _Gaussian(NamedTuple):
    mode: Floats
    precision: Floats  # a matrix, or only its diagonal for a large field
    root: Floats  # its Cholesky factor
    prior: Prior
    correlation: float
    log_weight: float


def posterior(
    answers: Answers,
    active: Flags,
    k: int,
    judges: Mapping[float, float] = ANY_JUDGE,
    guess: Floats = NO_GUESS,
) -> Posterior:
    """Withdrawn items still inform the fit, but cannot be best."""
    n, (a, b, outcome, weight, question) = len(active), answers
    evidence = Evidence.of_answers([""] * n, a, b, outcome)
    weighted = Evidence.of_answers(evidence.items, a, b, outcome, weight, question)
    if weighted.choices:  # sets hardly ever repeat, so their answers are taken as fresh
        evidence, judges = weighted, {0.0: 1.0}
    decisive = Evidence.of_answers(evidence.items, a, b, outcome, 1.0 * (outcome != 0.5))
    parts = [
        part._replace(log_weight=part.log_weight + np.log(chance))
        for correlation, chance in judges.items()
        for part in _fits(evidence, weighted, decisive, correlation, guess)
    ]
    best = max(part.log_weight for part in parts)
    parts = [part for part in parts if part.log_weight > best - NEGLIGIBLE]
    weights, rng = softmax([part.log_weight for part in parts]), np.random.default_rng(0)
    mean = weights @ np.array([part.mode for part in parts])
    variance = weights @ np.array([_variance(part) + (part.mode - mean) ** 2 for part in parts])

    pairs = max(8, min(DRAWS, MOST_NUMBERS // n) // 2)
    counts = np.diff(np.round(np.cumsum([0, *weights]) * pairs)).astype(int)
    p_best, p_top = chances = np.zeros((2, n))
    for part, count in zip(parts, counts, strict=True):
        if count and part.correlation and n <= DENSE_UP_TO:
            chances += count * _round_robin_chances(part, evidence, active, k, count, rng)
        elif count:
            chances += count * _score_chances(part, active, k, count, rng)
    p_best, p_top = p_best / p_best.sum(), np.minimum(1, k * p_top / p_top.sum())
    held = _how_the_guess_held(parts, weights) if len(guess) else None
    return Posterior(mean, np.sqrt(variance), p_best, p_top, held)


def _how_the_guess_held(parts: list[_Gaussian], weights: Floats) -> tuple[float, float, float]:
    slopes, variances = np.empty((2, len(parts)))
    for place, (mode, precision, _, prior, *_) in enumerate(parts):
        along = prior.along
        explained = along @ (
            np.linalg.solve(precision, along) if precision.ndim == 2 else along / precision
        )
        widening = 1 + explained if precision.ndim == 2 else 1 / (1 - explained)
        slopes[place], variances[place] = prior.slope(mode), widening / prior.slope_precision
    slope = weights @ slopes
    error = np.sqrt(weights @ (variances + (slopes - slope) ** 2))
    ends = (slope + np.array([0, -1.96, 1.96]) * error) * parts[0].prior.guess.std()
    spread = weights @ np.array([part.prior.precision**-0.5 for part in parts])
    middle, low, high = (ends / np.hypot(ends, spread)).tolist()
    return middle, low, high


def _fits(
    evidence: Evidence, weighted: Evidence, decisive: Evidence, correlation: float, guess: Floats
) -> Iterator[_Gaussian]:
    """One for each spread, until they fall off."""
    share = _worth(evidence.wins + evidence.losses, correlation)
    effective = replace(weighted, wins=share * weighted.wins, losses=share * weighted.losses)
    mode, best = None, -np.inf
    for spread in SPREADS:
        prior = Prior(spread**-2, guess)
        mode = maximum_likelihood(effective, prior.precision, mode, guess)
        weights = curvatures(effective, mode)
        if len(mode) <= DENSE_UP_TO:
            precision = information(effective, weights, spread**-2)
            if len(guess):
                precision -= np.outer(prior.along, prior.along)
            root = np.linalg.cholesky(precision)
        else:
            precision = effective.totals(weights, weights) + spread**-2
            root = np.sqrt(precision)
        fit = log_likelihood(effective, mode) + (effective.wins + effective.losses).sum() * np.log(
            2
        )
        fit += _fit_of_repeats(decisive, mode, correlation)
        fit -= prior.penalty(mode) + np.log(_diagonal(root) * spread).sum()
        if len(guess) and precision.ndim == 2:
            fit -= np.log(prior.slope_precision) / 2
        fit -= (np.log(spread / TYPICAL_SPREAD) / SPREAD_LOG_SD) ** 2 / 2
        if fit < best - NEGLIGIBLE:
            return
        best = max(best, fit)
        yield _Gaussian(mode, precision, root, prior, correlation, fit)


def _over_coins(evidence: Evidence, logs: Floats) -> Floats:
    """Each pair's log likelihood, less that of a fair coin."""
    gap = logs[evidence.first] - logs[evidence.second]
    won, lost = log_expit(gap) + np.log(2), log_expit(-gap) + np.log(2)
    return np.asarray(evidence.wins * won + evidence.losses * lost)


def _fit_of_repeats(decisive: Evidence, logs: Floats, correlation: float) -> float:
    """What the beta-binomial likelihood of the repeats adds to that of their effective counts."""
    if correlation in (0, 1):
        return 0.0
    gap, met = logs[decisive.first] - logs[decisive.second], decisive.wins + decisive.losses
    alpha, beta = expit([gap, -gap]) * (1 - correlation) / correlation
    exact = betaln(alpha + decisive.wins, beta + decisive.losses) - betaln(alpha, beta)
    counted = _worth(met, correlation) * _over_coins(decisive, logs)
    return float((exact + met * np.log(2) - counted).sum())


def _diagonal(matrix: Floats) -> Floats:
    return np.diag(matrix) if matrix.ndim == 2 else matrix


def _variance(part: _Gaussian) -> Floats:
    """Of each log score less the field's mean, since comparisons say nothing about that mean."""
    if part.precision.ndim == 1:
        return 1 / part.precision
    covariance = np.linalg.inv(part.precision)
    return np.asarray(np.diag(covariance) - covariance.mean())


def _round_robin_chances(
    part: _Gaussian, evidence: Evidence, active: Flags, k: int, count: int, rng: np.random.Generator
) -> Floats:
    """Each item's chance to come first in the judge's own table, and to be within its first k."""
    noise = rng.standard_normal((len(active), count))
    shifts = solve_triangular(part.root.T, noise, check_finite=False).T
    draws = np.ascontiguousarray(part.mode + np.vstack([shifts, -shifts]))
    orders = np.flatnonzero(active)[np.argsort(-draws[:, active])].copy(order="C")
    seed = int(rng.integers(2**32))
    places = count_places(draws, orders, evidence.win_counts(), part.correlation, k, seed)
    return np.asarray(places / len(draws))


def _score_chances(
    part: _Gaussian, active: Flags, k: int, count: int, rng: np.random.Generator
) -> Floats:
    """Each item's chance to have the highest score, and one of the k highest.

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
    for place in {1, k}:
        outside, inside = np.partition(draws, [-place - 1, -place], axis=0)[[-place - 1, -place]]
        bar = np.where(draws >= inside, outside, inside)
        chances[place] = ndtr((expected - bar) * np.sqrt(precision)).mean(axis=1)
    return np.array([chances[1], chances[k]])
