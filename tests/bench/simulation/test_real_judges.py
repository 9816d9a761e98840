"""What the README advises holds on the embedded studies."""

import math

import numpy as np
import pandas as pd
import pytest

from parwis._util.catalogue import find_algorithm
from parwis._util.paths import locate
from parwis.bench.experiment.compose import compose
from parwis.bench.experiment.truth import truth_of
from parwis.bench.simulation.runner import COLUMNS, run_block
from parwis.scores.scores import read_fitted

pytestmark = pytest.mark.filterwarnings("ignore:.*never won")


@pytest.fixture(scope="module")
def tables():
    config = compose("experiment=real")
    return {
        name: truth_of(
            name,
            read_fitted(locate(dataset.file), dataset.read),
            "answers" if name == "rave-model" else "empirical",
        )
        for name, dataset in config.dataset.items()
        if name in config.datasets and not dataset.based_on and name != "rave-people"
    }


def runs_of(algorithm, table, per_item, runs):
    function, parameters = find_algorithm(algorithm, "winner").bound(algorithm, {})
    rng = np.random.default_rng([len(table), per_item])
    rows = run_block(function, parameters, table, per_item * len(table), runs, rng)
    return pd.DataFrame(rows, columns=COLUMNS)


def recovery(algorithm, tables, runs):
    every = [runs_of(algorithm, table, per_item, runs) for table in tables for per_item in (2, 5)]
    return pd.concat(every)["recovery"]


def test_the_models_table_has_the_champions_that_its_source_describes(tables):
    wins = np.sort(np.nansum(tables["rave-model"] - 0.5, axis=1) + 113 / 2)
    assert list(wins[-5:]) == [108.5, 108.5, 108.5, 109.5, 110.5]


def test_the_champion_proves_the_models_winner_in_at_most_3_5n(tables):
    runs = runs_of("champion", tables["rave-model"], 57, 100)
    assert runs["recovery"].all()
    assert runs["comparisons"].mean() + 4 * runs["comparisons"].sem() < 3.5 * 114


@pytest.mark.parametrize("is_model", [True, False])
def test_the_optimist_finds_a_real_judges_winner_more_often_than_parwis(tables, is_model):
    chosen = [table for name, table in tables.items() if (name == "rave-model") == is_model]
    ours, theirs = (recovery(name, chosen, 1500) for name in ("optimist", "parwis"))
    assert ours.mean() - theirs.mean() > 3 * math.hypot(ours.sem(), theirs.sem())


def test_parwis_on_the_studies_agrees_with_the_independent_reference(tables, shared):
    expected = pd.read_csv(shared / "reference/judgements.csv").dropna(subset="parwis")
    found = recovery("parwis", [t for name, t in tables.items() if name != "rave-model"], 1000)
    assert found.mean() == pytest.approx(expected["parwis"].mean(), abs=4 * found.sem() + 0.002)
