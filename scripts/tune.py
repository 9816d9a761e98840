"""Tune algorithms on generated fields only: tune.py [ALGORITHM...]. Updates results/tuning.csv.

Every algorithm gets the same treatment. Settings are drawn at random from a box, a quadratic is
fitted to their mean recovery at 2n and 5n, and its favourites race with five times the runs. The
winner is measured again on fresh fields.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.preprocessing import PolynomialFeatures

from parwis.arrays import Floats
from parwis.catalogue import find_algorithm
from parwis.data.write import write_csv
from parwis.fields import random_fields
from parwis.runner import COLUMNS, run_block
from parwis.streams import random_stream

BOXES = {
    "optimist": {
        "prior": (0.55, 0.95),
        "optimism": (5.5, 11),
        "taper": (0.45, 0.85),
        "bend": (0.3, 1.0),
        "final_prior": (0.6, 1.4),
        "doubt": (0.1, 0.6),
    },
    "eubo": {"prior": (0.7, 5.0), "final_prior": (0.4, 2.5)},
    "thompson": {"prior": (0.3, 2.0), "width": (0.1, 1.2)},
    "halving": {"prior": (0.3, 2.5), "decay": (0.4, 1.4)},
    "random-pairs": {"prior": (0.2, 2.5)},
    "rucb": {"alpha": (0.02, 1.0)},
}
BUDGETS = (2, 5)
TRIALS_PER_TERM = 5
FINALISTS = 6
RUNS_PER_FIELD = {"optimist": 100, "eubo": 10, "thompson": 10}  # 30 for the others
RANK_ALLOWANCE = 1.01
"""The optimist is also held to PARWiS's reported rank at 2n, in each quarter of the fields."""
OUTPUT = Path("results/tuning.csv")


def measure(name: str, settings: dict[str, float], fields: list[Floats], runs: int) -> Floats:
    """Give the mean recovery, then the reported rank at 2n by field size and spread."""
    function, parameters = find_algorithm(name, "winner").bound(name, settings)

    def mean(place: int, per_item: int) -> Floats:
        rng, truth = random_stream(name, settings, place, per_item), fields[place]
        return np.mean(run_block(function, parameters, truth, per_item * len(truth), runs, rng), 0)

    means = np.array([[mean(place, c) for c in BUDGETS] for place in range(len(fields))])
    quarter = np.array([2 * (len(f) > 30) + (np.log(f).std() > 0.8) for f in fields])
    ranks = [means[quarter == q, 0, COLUMNS.index("reported_rank")].mean() for q in range(4)]
    return np.array([means[:, :, COLUMNS.index("recovery")].mean(), *ranks])


def tune(name: str) -> dict[str, object]:
    box, rng, fields = BOXES[name], random_stream("tune", name), random_fields(200, seed=1)
    low, high = np.log(list(box.values())).T

    def settings(point: Floats) -> dict[str, float]:
        values = np.exp(low + (point + 1) / 2 * (high - low))
        return {key: float(f"{value:.2g}") for key, value in zip(box, values, strict=True)}

    def tried(points: Floats, runs: int) -> Floats:
        jobs = (delayed(measure)(name, settings(point), fields, runs) for point in points)
        return np.array(Parallel(-1, prefer="threads")(jobs))

    ceiling = (
        RANK_ALLOWANCE * measure("parwis", {}, fields, 1000)[1:] if name == "optimist" else np.inf
    )

    def merit(results: Floats) -> Floats:
        return np.asarray(results[:, 0] - np.maximum(results[:, 1:] / ceiling - 1, 0).sum(axis=1))

    terms, runs = PolynomialFeatures(2).fit(np.zeros((1, len(box)))), RUNS_PER_FIELD.get(name, 30)
    trials = rng.uniform(-1, 1, (TRIALS_PER_TERM * terms.n_output_features_, len(box)))
    surface = np.linalg.lstsq(terms.transform(trials), tried(trials, runs))[0]
    candidates = rng.uniform(-1, 1, (3 * len(trials), len(box)))
    finalists = candidates[np.argsort(-merit(terms.transform(candidates) @ surface))[:FINALISTS]]
    return report(name, settings(finalists[np.argmax(merit(tried(finalists, 5 * runs)))]))


def report(name: str, settings: dict[str, float]) -> dict[str, object]:
    fields, runs = random_fields(200, seed=2), 100
    recovery = measure(name, settings, fields, runs)[0]
    error = np.sqrt(recovery * (1 - recovery) / (len(fields) * len(BUDGETS) * runs))
    text = " ".join(f"{key}={value:g}" for key, value in settings.items())
    return {"algorithm": name, "settings": text, "recovery": recovery, "recovery_se": error}


def main(names: list[str]) -> None:
    table = pd.read_csv(OUTPUT) if OUTPUT.exists() else pd.DataFrame()
    for name in names or ["parwis", "winner-stays", *BOXES]:
        row = tune(name) if name in BOXES else report(name, {})
        print(*row.values())
        table = pd.concat([table, pd.DataFrame([row])]).drop_duplicates("algorithm", keep="last")
        write_csv(table.sort_values("recovery", ascending=False), OUTPUT, digits=3)


if __name__ == "__main__":
    main(sys.argv[1:])
