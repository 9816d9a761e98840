"""Tune the methods that play for regret, on generated fields. Writes results/tuning_regret.csv.

Each has one parameter for how much it explores, and gets the same grid up to its published value.
The best has the lowest regret at 100,000 answers, as a geometric mean over the fields.
"""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy.special import expit

from parwis import simulate
from parwis._util import plugins
from parwis._util.arrays import Floats
from parwis.tables.write import write_csv

PUBLISHED = {
    "certifier-regret": ("scale", 1.0),
    "dts": ("alpha", 0.51),
    "rmed": ("scale", 1.0),
    "rucb-regret": ("alpha", 0.51),
    "savage": ("scale", 1.0),
}
FACTORS = 2 ** np.arange(-4.0, 0.5, 0.5)
FIELDS, RUNS, BUDGET = 30, 30, 100_000


def generated(number: int) -> Floats:
    """Give a matrix of 4 to 12 items. In every second one, the losers' own pairs are not BTL."""
    rng = np.random.default_rng([1, number])
    n, spread = int(rng.integers(4, 13)), rng.uniform(0.3, 1.2)
    logs = np.sort(np.log(plugins.load("datasets/fields.py:field")(number, n, spread, rng)))
    upsets = np.triu(rng.normal(size=(n, n)), 1) * (number % 2)
    upsets[:, -1] = 0
    return np.asarray(expit(logs[:, None] - logs + upsets - upsets.T))


def trial(algorithm: str, key: str, value: float) -> dict[str, object]:
    setting: dict[str, Any] = {key: value}
    runs = (simulate(generated(i), algorithm, BUDGET, RUNS, i, **setting) for i in range(FIELDS))
    regret = np.exp(np.mean([np.log(table["cumulative_regret"].mean()) for table in runs]))
    return {"algorithm": algorithm, "parameter": key, "value": value, "regret": regret}


if __name__ == "__main__":
    trials = Parallel(-1, prefer="threads")(
        delayed(trial)(algorithm, key, float(f"{value * factor:.2g}"))
        for algorithm, (key, value) in PUBLISHED.items()
        for factor in FACTORS
    )
    table = pd.DataFrame(trials)
    print(table.loc[table.groupby("algorithm")["regret"].idxmin()].to_string(index=False))
    write_csv(table, Path("results/tuning_regret.csv"), digits=4)
