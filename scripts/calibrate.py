"""Check a live result's probabilities, and what pairs out at once cost: calibrate.py [SCORES...].

Judges are coins on generated fields and on each of the SCORES files, the real panels, and RAVE's
model; the generated fields are also played with a guess.
Writes calibration.csv, shortlists.csv and batches.csv in results/, and a figure.
"""

import sys
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from parwis import read_scores, simulate
from parwis._util import plugins
from parwis._util.arrays import Floats
from parwis._util.catalogue import find_algorithm
from parwis._util.look import RC
from parwis._util.paths import locate
from parwis._util.streams import random_stream
from parwis.arena import Arena, Standing, compare, remaining
from parwis.bench.experiment import schema
from parwis.bench.experiment.cells import cells_of
from parwis.bench.experiment.compose import compose
from parwis.bench.experiment.truth import truth_of
from parwis.bench.report.style import Z95, panel_grid
from parwis.bench.simulation.metrics import merits
from parwis.bench.simulation.runner import run_block
from parwis.bench.simulation.setting import Setting
from parwis.jit import compiled
from parwis.learners import optimist
from parwis.learners.task import task_of
from parwis.model.posterior import Answers, posterior
from parwis.scores.scores import read_fitted
from parwis.study.result import shortlist_of
from parwis.tables.write import write_csv

BUDGETS = (2, 5)
RUNS = 1200
"""In each world."""
FEWEST_RUNS_SHOWN = 30
GUESSES = {"With a good guess": 0.8, "With a useless guess": 0.0}
"""Their correlations with the truth."""
random_fields = plugins.load("datasets/fields.py:random_fields")
SETTINGS = find_algorithm("optimist", "winner").bound("optimist", {})[1]["settings"]


@compiled
def play_in_batches(
    arena: Arena, rng: np.random.Generator, size: int, settings: optimist.Settings
) -> optimist.State:
    """Ask for `size` pairs, and only then hear their answers."""
    state = optimist.start(task_of(arena), settings)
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


def standing_of(state: optimist.State) -> Standing:
    no_choices = np.empty((0, 0), np.int64)
    return optimist.standing(state, no_choices)


def statements(world: str, truth: Floats, runs: int, seed: int) -> list[dict[str, Any]]:
    """For each run: what a live result would say, and whether it and the simulation were right."""
    rows: list[dict[str, Any]] = []
    merit = merits(truth)

    def study(arena: Arena, rng: np.random.Generator) -> Standing:
        state = play_in_batches(arena, rng, 1, SETTINGS)
        a, b = state.belief.pairs.T
        answers = Answers(a, b, state.belief.outcomes, np.ones(len(a)))
        mean, _, p_best, *_ = posterior(answers, np.ones(arena.n, bool), 1, guess=arena.prior)
        is_best = merit[arena.hidden.identity] >= merit.max() - 1e-9
        winner, shortlist = mean.argmax(), shortlist_of(p_best)
        row = {"world": world, "stated": p_best[winner], "observed": is_best[winner]}
        row["simulated"] = is_best[standing_of(state).argmax()]
        rows.append(row | {"shortlist_held": is_best[shortlist].any(), "length": len(shortlist)})
        return mean

    for per_item in BUDGETS:
        rng, setting = random_stream(seed, per_item), Setting(prior=GUESSES.get(world))
        run_block(study, {}, truth, per_item * len(truth), runs, rng, setting)
    return rows


def worlds(files: list[str]) -> dict[str, list[Floats]]:
    found = {"Coins, generated": random_fields(RUNS // 2, seed=3)}
    if files:
        found["Coins, published vectors"] = [read_scores(file).to_numpy() for file in files]
    for cell in cells_of(compose("experiment=real algorithms=optimist")):
        if cell.data.truth in ("empirical", "answers"):
            data = cell.data
            fitted = read_fitted(locate(str(data.dataset.file)), data.dataset.read)
            name = "Real panels" if cell.world == "panel" else "A fixed judge"
            found.setdefault(name, []).append(truth_of(data.name, fitted, data.truth))
    return found | dict.fromkeys(GUESSES, found["Coins, generated"])


def live_runs(files: list[str]) -> pd.DataFrame:
    jobs = [
        (world, truth, -(-RUNS // len(BUDGETS) // len(truths)))
        for world, truths in worlds(files).items()
        for truth in truths
    ]
    found = Parallel(-1)(delayed(statements)(*job, seed) for seed, job in enumerate(jobs))
    return pd.DataFrame([row for rows in found for row in rows])


def means(runs: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    groups = runs.groupby(keys, sort=len(keys) > 1)
    return groups.mean().assign(runs=groups.size()).reset_index()


def batch_costs() -> pd.DataFrame:
    def study(arena: Arena, rng: np.random.Generator, size: int) -> Standing:
        return standing_of(play_in_batches(arena, rng, size, SETTINGS))

    fields, rows = [field for field in random_fields(400, seed=4) if len(field) >= 30], []
    for size in (1, 4, 16):
        runs = pd.concat(
            simulate(f, study, 3 * len(f), 150, i, size=size) for i, f in enumerate(fields)
        )
        rows.append((size, len(runs), runs["recovery"].mean(), runs["recovery"].sem()))
    return pd.DataFrame(rows, columns=["batch", "runs", "recovery", "recovery_se"])


def draw(table: pd.DataFrame) -> None:
    names = table["world"].unique()
    figure, panels = panel_grid(schema.Figure(), len(names), 3)
    for name, axes in zip(names, panels, strict=True):
        bins = table[(table["world"] == name) & (table["runs"] >= FEWEST_RUNS_SHOWN)]
        error = Z95 * np.sqrt(bins["observed"] * (1 - bins["observed"]) / bins["runs"])
        axes.axline((0, 0), slope=1, color="#888888", lw=0.8)
        axes.errorbar(bins["stated"], bins["observed"], error, marker="*", color="#D55E00")
        axes.set(title=name, xlim=(0, 1), ylim=(0, 1))
    figure.supxlabel("Stated probability that the winner is the best")
    figure.supylabel("Share of runs in which it was")
    figure.savefig("figures/calibration.png")


if __name__ == "__main__":
    write_csv(batch_costs(), Path("results/batches.csv"), digits=3)
    runs = live_runs(sys.argv[1:])
    write_csv(means(runs, ["world"]), Path("results/shortlists.csv"), digits=3)
    curves = means(
        runs.assign(bin=(10 * runs["stated"]).astype(int).clip(upper=9)), ["world", "bin"]
    )
    write_csv(curves, Path("results/calibration.csv"), digits=3)
    with mpl.rc_context(RC):
        draw(curves)
