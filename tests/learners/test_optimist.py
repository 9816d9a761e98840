"""The optimist, against the steps in docs/methods.md written out slowly."""

import math

import choix
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit

from parwis.learners import belief, optimist, tournament
from parwis.registry.catalogue import find_algorithm

NOTHING_OUT = np.empty((0, 2), np.int64)
SETTINGS = find_algorithm("optimist", "winner").bound("optimist", {})[1]


def optimism(n, budget, left):
    full = SETTINGS["optimism"] * SETTINGS["per_size"] ** math.log2(min(n, 150) / 30)
    full *= SETTINGS["per_budget"] ** math.log2(np.clip(budget / n, 2, 5) / 3)
    share_left = (math.ceil(24 * left / budget) - 0.5) / 24
    return full * min(1, share_left / SETTINGS["taper"])


@given(n=st.integers(2, 200), per_item=st.integers(1, 7), seed=st.integers(0, 999))
def test_each_pair_has_the_two_highest_indices_and_each_answer_moves_them_by_the_filter(
    n, per_item, seed
):
    budget, rng = per_item * n, np.random.default_rng(seed)
    state = optimist.start(np.ones(n, bool), budget, 1, *SETTINGS.values())
    mean, variance = np.zeros(n), np.full(n, SETTINGS["prior"] ** 2)
    for left in range(budget, 0, -1):
        stretch = 1 + SETTINGS["bend"] * np.abs(mean)
        index = np.where(mean > 0, mean / stretch, mean * stretch)
        index += optimism(n, budget, left) * np.sqrt(variance)
        a, b = optimist.propose(state, rng, left, NOTHING_OUT)
        assert [index[b], index[a]] == pytest.approx(np.sort(index)[-2:], abs=1e-6)

        outcome = rng.choice([0, 0.5, 1])
        optimist.observe(state, a, b, outcome)
        kappa = (1 + math.pi * (variance[a] + variance[b]) / 8) ** -0.5
        p = expit(kappa * (mean[a] - mean[b]))
        mean[[a, b]] += kappa * (outcome - p) * variance[[a, b]] * [1, -1]
        variance[[a, b]] -= kappa**2 * p * (1 - p) * variance[[a, b]] ** 2
    assert state.belief.mean == pytest.approx(mean)
    assert state.belief.variance == pytest.approx(variance)


@given(st.lists(st.integers(-900, 900), min_size=2, max_size=40, unique=True))
def test_the_tournament_gives_the_two_highest(values):
    tree = np.zeros(2 * len(values), np.int64)
    for item, value in enumerate(values):
        tournament.assign(tree, item, value / 7)
    first = tournament.best(tree)
    assert [tournament.best_other(tree, first), first] == list(np.argsort(values)[-2:])


def test_the_refit_converges_to_choixs_regularised_fit():
    n, prior, rng = 8, 0.9, np.random.default_rng(3)
    pairs = [rng.choice(n, 2, replace=False).tolist() for _ in range(40)]
    state = belief.new_belief(n, len(pairs), prior)
    for winner, loser in pairs:
        belief.update(state, winner, loser, 1.0)
    expected = choix.opt_pairwise(n, pairs, alpha=1 / (2 * prior**2), tol=1e-10)
    assert belief.refit(state, prior, 200, 0.0) == pytest.approx(expected, abs=1e-5)
