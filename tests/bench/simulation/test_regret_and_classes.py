"""Regret, and algorithms that are written as classes."""

import numpy as np
import pytest

import parwis
from parwis.arena import compare, remaining


def every_pair_of_three(arena, rng):
    for turn in range(remaining(arena)):
        compare(arena, turn % 3, (turn + 1) % 3)
    return rng.random(arena.n)


@pytest.mark.parametrize(
    ("truth", "regrets"),
    [
        ([6, 2, 3], [0, 6 / 8 - 0.5, 6 / 9 - 0.5]),
        ([[0.5, 0.6, 0.9], [0.4, 0.5, 1], [0.1, 0, 0.5]], [0, 0.1, 0.4]),
        ([[0.5, 0.9, 0.4], [0.1, 0.5, 0.6], [0.6, 0.4, 0.5]], [0, 0, 0]),  # Copeland's, in a cycle
    ],
)
def test_regret_is_the_best_items_lead_over_those_chosen_and_shown(truth, regrets):
    runs = parwis.simulate(truth, every_pair_of_three, budget=6, runs=30)
    assert set(runs["chosen"]) == {0, 1, 2}
    assert list(runs["simple_regret"]) == pytest.approx(np.take(regrets, runs["chosen"]))
    assert list(runs["cumulative_regret"]) == pytest.approx([2 * sum(regrets)] * 30)


def test_a_fixed_judges_regret_is_the_share_of_wins_short_of_the_champions():
    runs = parwis.simulate([1e18, 1e9, 1], every_pair_of_three, 3, runs=30, judge={"fixed": True})
    assert list(runs["simple_regret"]) == list(runs["chosen"] / 2)


class Ladder:
    """Its `ask` changes its state, and its `tell` insists on the pair that it asked for."""

    def __init__(self, n):
        self.waiting, self.king = list(range(1, n)), 0

    def ask(self):
        self.pair = (self.king, self.waiting.pop()) if self.waiting else None
        return self.pair

    def tell(self, winner, loser):
        assert {winner, loser} == set(self.pair)
        self.king = winner


def test_a_class_without_a_standing_is_ranked_by_its_answers_and_may_stop_early():
    runs = parwis.simulate([1e18, 1e9, 1], Ladder, budget=9, runs=20)
    assert (runs["recovery"] == 1).all()
    assert (runs["comparisons"] == 2).all()


def test_a_live_class_resumes_by_replay_and_a_file_never_loads_it(tmp_path):
    path = tmp_path / "study"
    study = parwis.Study(range(6), algorithm=Ladder, seed=0, path=path)
    for _ in range(3):
        study.tell(*sorted(study.ask()))
    study.undo()

    reopened = parwis.Study.open(path)
    assert reopened.result().comparisons == 2
    with pytest.raises(ValueError, match="loads no code"):
        reopened.ask()
    result = parwis.find_winner(range(6), min, algorithm=Ladder, path=path)
    assert (result.winner, result.comparisons) == (0, 5)
