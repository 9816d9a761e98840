"""Comparisons a second and recovery at 5n, beside peers. Needs pip install ".[benchmark]".

Everything runs on one core, behind the same arena, on the paper's synthetic scores. Compiling and
importing are left out. Writes results/benchmark.csv.
"""

import time
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from parwis import plugins, simulate
from parwis.data.write import write_csv

SIZES = (25, 100, 1000)
OURS = ("optimist", "parwis", "select", "rucb")
PEERS = ("parwis_on_choix", "dueling_bandit_parwis", "duelpy_rucb", "openskill_uncertainty")
TOO_SLOW = {("dueling_bandit_parwis", 1000), ("duelpy_rucb", 1000)}
SECONDS = {"ours": 1.5, "peer": 6.0}
ROUNDS = 3
"""Contenders take turns, so that a slow spell of the machine hits them all."""


def timed(algorithm: Any, scores: Any, seconds: float, turn: int) -> tuple[pd.DataFrame, float]:
    """Run ever larger batches for about this long; give the runs and the last batch's speed."""
    tables, began, runs = [], time.perf_counter(), 1
    while True:
        start = time.perf_counter()
        tables.append(simulate(scores, algorithm, 5 * len(scores), runs, seed=turn * 10**9 + runs))
        now = time.perf_counter()
        if now - began > seconds / 2:
            return pd.concat(tables), tables[-1]["comparisons"].sum() / (now - start)
        runs *= 2


def compare_at(n: int) -> list[dict[str, Any]]:
    scores = plugins.load("datasets/synthetic.py:uniform")(n, seed=0)
    contenders: dict[str, Any] = {name: name for name in OURS}
    contenders |= {
        p: plugins.load(f"scripts/peers.py:{p}") for p in PEERS if (p, n) not in TOO_SLOW
    }
    results: dict[str, list[tuple[pd.DataFrame, float]]] = {name: [] for name in contenders}
    for turn in range(ROUNDS):
        for name, algorithm in list(contenders.items()):
            try:
                simulate([2, 1], algorithm, 2, runs=1)
                seconds = SECONDS["ours" if name in OURS else "peer"] / ROUNDS * 2
                results[name].append(timed(algorithm, scores, seconds, turn))
            except ValueError as error:
                print(f"{name} does not run: {error}")
                del contenders[name]
            if n == 1000 and name == PEERS[0]:
                del contenders[name]  # one run takes minutes
    speeds = {name: np.median([s for _, s in turns]) for name, turns in results.items() if turns}
    rows = []
    for name, speed in speeds.items():
        recovery = pd.concat(table for table, _ in results[name])["recovery"]
        rows.append(
            {
                "n": n,
                "algorithm": name,
                "per_second": speed,
                "times_baseline": speed / speeds[PEERS[0]],
            }
            | {"recovery": recovery.mean(), "recovery_se": recovery.sem(), "runs": len(recovery)}
        )
    return rows


if __name__ == "__main__":
    with threadpool_limits(1):
        table = pd.DataFrame(row for n in SIZES for row in compare_at(n))
    print(table.to_string(index=False, float_format="{:,.3f}".format))
    write_csv(table, Path("results/benchmark.csv"), digits=3)
