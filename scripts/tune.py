"""Tune algorithms on generated fields only: tune.py [ALGORITHM...]. Updates results/tuning.csv.

Every algorithm gets the same evolution strategy, with three generations for each parameter, on the
same fields. It raises the gain: recovery as a multiple of PARWiS's, averaged over the fields and
over 2n and 5n, so that hard fields count as much as easy ones. The result is measured on fresh
fields.
"""

import sys
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from parwis._util.arrays import Floats
from parwis._util.streams import random_stream
from parwis.io.write import write_csv
from parwis.registry.catalogue import find_algorithm
from parwis.simulation.fields import random_fields
from parwis.simulation.runner import COLUMNS, run_block

# Each parameter's first value, and the SD of its logarithm among a generation's trials.
SEARCHES = {
    "optimist": {
        "prior": (0.65, 0.12),
        "optimism": (8.0, 0.15),
        "per_size": (1.0, 0.06),
        "per_budget": (1.0, 0.12),
        "taper": (0.65, 0.15),
        "bend": (0.45, 0.3),
        "final_prior": (0.9, 0.2),
        "doubt": (0.3, 0.3),
    },
    "eubo": {"prior": (1.5, 0.5), "final_prior": (0.8, 0.4)},
    "thompson": {"prior": (0.8, 0.4), "width": (0.4, 0.5)},
    "halving": {"prior": (1.0, 0.5), "decay": (0.8, 0.25)},
    "random-pairs": {"prior": (1.0, 0.6)},
    "rucb": {"alpha": (0.2, 0.9)},
}
TRIALS = 12
RUNS_PER_FIELD = {"optimist": 100, "eubo": 10, "thompson": 10}  # 30 for the others
RANK_ALLOWANCE = 1.015
"""The optimist is also held to PARWiS's reported rank at 2n, 3n and 5n, by size and spread."""
TUNING, FRESH = 1, 2
OUTPUT = Path("results/tuning.csv")


def measure(name: str, settings: dict[str, float], seed: int, runs: int, stream: int = 0) -> Floats:
    """Give the mean metrics by field and budget. Trials on one stream meet the same luck."""
    function, parameters = find_algorithm(name, "winner").bound(name, settings)

    def mean(truth: Floats, per_item: int) -> Floats:
        rng = random_stream(name, stream, float(truth[0]), per_item)
        rows = run_block(function, parameters, truth, per_item * len(truth), runs, rng)
        return np.asarray(rows.mean(axis=0))

    budgets = (2, 5, 3) if name in ("optimist", "parwis") else (2, 5)
    return np.array([[mean(truth, c) for c in budgets] for truth in random_fields(200, seed)])


@cache
def yardstick(seed: int) -> Floats:
    return measure("parwis", {}, seed, 1000, stream=-1)


def gains(means: Floats, seed: int) -> Floats:
    at_2n_and_5n = np.s_[:, :2, COLUMNS.index("recovery")]
    return np.asarray(means[at_2n_and_5n] / yardstick(seed)[at_2n_and_5n])


def merit(name: str, means: Floats) -> float:
    excess, fields = 0.0, random_fields(200, TUNING)
    if name == "optimist":
        quarter = [2 * (len(field) > 30) + (np.log(field).std() > 0.8) for field in fields]
        own, theirs = (
            np.eye(4)[quarter].T @ table[..., COLUMNS.index("reported_rank")]
            for table in (means, yardstick(TUNING))
        )
        excess = np.maximum(own / theirs - RANK_ALLOWANCE, 0).sum()
    return float(gains(means, TUNING).mean() - excess / 2)


def tune(name: str) -> dict[str, float]:
    search, rng, runs = SEARCHES[name], random_stream("tune", name), RUNS_PER_FIELD.get(name, 30)
    first, spread = np.array(list(search.values())).T

    def settings(point: Floats) -> dict[str, float]:
        values = {key: float(f"{v:.3g}") for key, v in zip(search, np.exp(point), strict=True)}
        return values | {key: min(values[key], 1) for key in ("taper", "doubt") if key in values}

    weights = np.maximum(np.log(TRIALS / 2 + 0.5) - np.log(np.arange(1, TRIALS + 1)), 0)
    centres = [np.log(first)]
    for generation in range(3 * len(search)):
        steps = spread * rng.normal(size=(TRIALS // 2, len(search)))
        trials = centres[-1] + np.vstack([steps, -steps])
        results = Parallel(-1, prefer="threads")(
            delayed(measure)(name, settings(trial), TUNING, runs, generation) for trial in trials
        )
        ranked = np.argsort([-merit(name, means) for means in results])
        centres.append(np.average(trials[ranked], axis=0, weights=weights))
    return settings(np.mean(centres[len(centres) // 2 :], axis=0))  # the mean evens out the noise


def main(names: list[str]) -> None:
    table = pd.read_csv(OUTPUT) if OUTPUT.exists() else pd.DataFrame()
    for name in names or [*SEARCHES, "winner-stays"]:
        settings = tune(name) if name in SEARCHES else {}
        by_field = pd.Series(gains(measure(name, settings, FRESH, 100), FRESH).mean(axis=1))
        text = " ".join(f"{key}={value:g}" for key, value in settings.items())
        row = {
            "algorithm": name,
            "settings": text,
            "gain": by_field.mean(),
            "gain_se": by_field.sem(),
        }
        print(*row.values())
        table = pd.concat([table, pd.DataFrame([row])]).drop_duplicates("algorithm", keep="last")
        write_csv(table.sort_values("gain", ascending=False), OUTPUT, digits=3)


if __name__ == "__main__":
    main(sys.argv[1:])
