"""The arena, the metrics and `simulate`'s own checks."""

import math

import numpy as np
import pytest

import parwis
from parwis.arena import beats, compare, remaining


@pytest.mark.parametrize(
    ("pairs", "message"),
    [
        ([(0, 0)], "with itself"),
        ([(0, 3)], "outside"),
        ([(-1, 0)], "outside"),
        ([(0, 1)] * 3, "budget"),
    ],
)
def test_the_arena_refuses_a_bad_comparison(pairs, message):
    def cheat(arena, rng):
        return [compare(arena, *pair) for pair in pairs]

    with pytest.raises(ValueError, match=message):
        parwis.simulate([1, 2, 3], cheat, budget=2)


@pytest.mark.parametrize("standing", [[1, 2], [1, 2, math.nan], None, [[1, 2, 3]]])
def test_a_malformed_standing_is_refused(standing):
    with pytest.raises(ValueError, match=r"each item|NaN"):
        parwis.simulate([1, 2, 3], lambda arena, rng: standing, budget=2)


def test_a_standing_of_equals_shares_its_ranks_and_draws_its_winner():
    runs = 3000
    result = parwis.simulate([3, 3, 2, 1], lambda arena, rng: np.zeros(4), 0, runs, k=2)
    assert set(result["reported_rank"]) == {2.5}
    assert set(result["true_rank"]) == {1.5, 3, 4}
    assert set(result["top_k"]) == {0.5}
    assert result["recovery"].mean() == pytest.approx(0.5, abs=4 * 0.5 / math.sqrt(runs))


def first_items_outcomes(truth, ask, **judge):
    outcomes = []

    def spy(arena, rng):
        best = int(arena.hidden.identity.argmin())
        outcomes.extend(ask(arena, best, 1 - best) for _ in range(remaining(arena)))
        return np.zeros(2)

    parwis.simulate(truth, spy, 20_000, runs=1, judge=judge)
    return np.array(outcomes, float)


@pytest.mark.parametrize(
    ("judge", "wins", "ties"),
    [({}, 0.8, 0), ({"error": 0.5}, 0.65, 0), ({"first": 0.5}, 0.9, 0), ({"tie": 0.25}, 0.6, 0.25)],
)
@pytest.mark.parametrize("truth", [[4, 1], [[0.5, 0.8], [0.2, 0.5]]])
def test_the_judges_faults_occur_at_their_rates(truth, judge, wins, ties):
    outcomes, error = first_items_outcomes(truth, compare, **judge), 0.5 / math.sqrt(20_000)
    assert np.mean(outcomes == 1) == pytest.approx(wins, abs=4 * error)
    assert np.mean(outcomes == 0.5) == pytest.approx(ties, abs=4 * error)


def test_beats_settles_a_tie_by_a_fair_coin():
    outcomes = first_items_outcomes([4, 1], beats, tie=1)
    assert outcomes.mean() == pytest.approx(0.5, abs=4 * 0.5 / math.sqrt(len(outcomes)))


@pytest.mark.parametrize(
    "upper",
    [
        (0.51, 0.51, 0.99),  # 0 beats both narrowly, though 1 wins more on average
        (0.9, 0.4, 0.6),  # a cycle, in which 0 wins most on average
    ],
)
def test_the_winner_of_a_matrix_is_copelands_then_bordas(upper):
    matrix = np.zeros((3, 3))
    matrix[np.triu_indices(3, 1)] = upper
    matrix += np.tril(1 - matrix.T, -1)
    result = parwis.simulate(matrix, lambda arena, rng: arena.hidden.identity == 0, 0, runs=10)
    assert result["recovery"].all()


def test_a_seed_fixes_the_result():
    one, same, other = (parwis.simulate([1, 2, 3], "parwis", 6, 50, seed) for seed in (1, 1, 2))
    assert list(one)[:4] == ["recovery", "true_rank", "reported_rank", "comparisons"]
    assert one.equals(same)
    assert not one.equals(other)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"truth": [1, 0]}, r"truth\[1\]"),
        ({"truth": [1]}, "2 or more"),
        ({"truth": [[0.5, 0.7], [0.7, 0.5]]}, "add up to 1"),
        ({"algorithm": "parwiz"}, "valid choices: .*optimist"),
        ({"budget": 1}, "budget=1 .*n − 1"),
        ({"budget": 2.5}, "budget"),
        ({"runs": 0}, "runs"),
        ({"k": 3}, "k=3"),
        ({"judge": {"lazy": 1}}, "error, first, tie"),
        ({"measure": "best"}, "markov, least-squares"),
        ({"alpha": 1}, "valid choices: measure"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        parwis.simulate(**{"truth": [1, 2, 3], "algorithm": "parwis", "budget": 6} | arguments)


@pytest.mark.parametrize(("faults", "wins"), [({}, 0.8), ({"error": 0.5, "tie": 0.2}, 0.52)])
def test_a_fixed_judge_keeps_to_an_answer_that_is_drawn_anew_in_each_run(faults, wins):
    firsts, runs = [], 2000

    def ask_thrice(arena, rng):
        a = int(arena.hidden.identity.argmin())
        first = compare(arena, a, 1 - a)
        assert compare(arena, a, 1 - a) == 1 - compare(arena, 1 - a, a) == first
        firsts.append(first)
        return [first, 1 - first] if a == 0 else [1 - first, first]

    result = parwis.simulate([4, 1], ask_thrice, 3, runs, judge={"fixed": True} | faults)

    assert result["recovery"].all()  # the winner is that of the judge's own table
    assert firsts.count(1) / runs == pytest.approx(wins, abs=4 * 0.5 / math.sqrt(runs))


def test_a_fixed_judges_table_has_a_limit():
    with pytest.raises(ValueError, match="limited to 5,000 items"):
        parwis.simulate(np.ones(5001), "select", 9999, judge={"fixed": True})
