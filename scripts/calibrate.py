"""Check a live result's probabilities, and what pairs out at once cost: calibrate.py [SCORES...].

SCORES are files that each get a curve of their own, beside the pool of generated fields. Writes
calibration.csv and batches.csv in results/, and figures/calibration.png.
"""

import sys
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from parwis import read_scores, simulate
from parwis._util.arrays import Floats
from parwis.arena import Arena, Standing, compare, remaining
from parwis.io.write import write_csv
from parwis.jit import compiled
from parwis.learners import optimist
from parwis.live.result import shortlist_of
from parwis.model.evidence import Evidence
from parwis.model.posterior import posterior
from parwis.registry.catalogue import find_algorithm
from parwis.report.style import RC, Z95, panel_grid
from parwis.simulation.fields import random_fields

BUDGETS = (2, 3, 5, 10)
POOLED_FIELDS, RUNS_PER_SET = 1500, 150  # at each budget
FEWEST_RUNS_SHOWN = 30
SETTINGS = tuple(find_algorithm("optimist", "winner").bound("optimist", {})[1].values())


@compiled
def play_in_batches(
    arena: Arena, rng: np.random.Generator, size: int, settings: Any
) -> optimist.State:
    """Ask for `size` pairs, and only then hear their answers."""
    state = optimist.start(np.ones(arena.n, np.bool_), remaining(arena), 1, *settings)
    out = np.empty((size, 2), np.int64)
    while remaining(arena):
        count = min(size, remaining(arena))
        for asked in range(count):
            left = remaining(arena) - asked
            out[asked, 0], out[asked, 1] = optimist.propose(state, rng, left, out[:asked])
        for pair in range(count):
            a, b = out[pair, 0], out[pair, 1]
            optimist.observe(state, a, b, compare(arena, a, b))
    return state


def statements(
    name: str, scores: Floats, runs: int, seed: int
) -> list[tuple[str, float, bool, bool]]:
    """For each run: the winner's stated chance, whether it was best, and if the list held it."""
    rows = []

    def study(arena: Arena, rng: np.random.Generator) -> Standing:
        belief = play_in_batches(arena, rng, 1, SETTINGS).belief
        evidence = Evidence.of_answers(
            [""] * arena.n, belief.pairs[:, 0], belief.pairs[:, 1], belief.outcomes
        )
        mean, _, p_best, _ = posterior(evidence, np.ones(arena.n, bool), 1)
        winner, best = mean.argmax(), scores[arena.hidden.identity].argmax()
        rows.append((name, p_best[winner], winner == best, best in shortlist_of(p_best)))
        return mean

    for per_item in BUDGETS:
        simulate(scores, study, per_item * len(scores), runs, seed)
    return rows


def calibration(files: list[str]) -> pd.DataFrame:
    jobs = [(Path(file).stem, read_scores(file).to_numpy(), RUNS_PER_SET) for file in files]
    jobs += [("generated, pooled", field, 1) for field in random_fields(POOLED_FIELDS, seed=3)]
    found = Parallel(-1)(delayed(statements)(*job, seed) for seed, job in enumerate(jobs))
    columns = ["fields", "stated", "observed", "shortlist_held"]
    runs = pd.DataFrame([row for rows in found for row in rows], columns=columns)
    bins = runs.assign(bin=(10 * runs["stated"]).astype(int).clip(upper=9)).groupby(
        ["fields", "bin"]
    )
    return bins.mean().assign(runs=bins.size()).reset_index()


def batch_costs() -> pd.DataFrame:
    def study(arena: Arena, rng: np.random.Generator, size: int) -> Standing:
        return optimist.standing(play_in_batches(arena, rng, size, SETTINGS))

    fields, rows = [field for field in random_fields(400, seed=4) if len(field) >= 30], []
    for size in (1, 4, 16):
        runs = pd.concat(
            simulate(f, study, 3 * len(f), 300, i, size=size) for i, f in enumerate(fields)
        )
        rows.append((size, len(runs), runs["recovery"].mean(), runs["recovery"].sem()))
    return pd.DataFrame(rows, columns=["batch", "runs", "recovery", "recovery_se"])


def draw(table: pd.DataFrame) -> None:
    names = sorted(set(table["fields"]), key=lambda name: ("pooled" not in name, name))
    figure, panels = panel_grid(len(names), 3)
    for name, axes in zip(names, panels, strict=True):
        bins = table[(table["fields"] == name) & (table["runs"] >= FEWEST_RUNS_SHOWN)]
        error = Z95 * np.sqrt(bins["observed"] * (1 - bins["observed"]) / bins["runs"])
        axes.axline((0, 0), slope=1, color="#888888", lw=0.8)
        axes.errorbar(bins["stated"], bins["observed"], error, marker="*", color="#D55E00")
        axes.set(title=name, xlim=(0, 1), ylim=(0, 1))
    figure.supxlabel("Stated probability that the winner is the best")
    figure.supylabel("Share of runs in which it was")
    figure.savefig("figures/calibration.png")


if __name__ == "__main__":
    write_csv(batch_costs(), Path("results/batches.csv"), digits=3)
    curves = calibration(sys.argv[1:])
    write_csv(curves, Path("results/calibration.csv"), digits=3)
    with mpl.rc_context(RC):
        draw(curves)
