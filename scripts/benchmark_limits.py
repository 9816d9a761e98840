"""Time and peak memory at the largest sizes: benchmark_limits.py [CASE...].

Each case runs in a process of its own, on generated input; the time is that of the step alone.
Needs pip install ".[benchmark]" and 3 GB of disk. Updates results/limits.csv.
"""

import multiprocessing
import re
import sys
import tempfile
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import parwis
from parwis._util import plugins
from parwis._util.journal import Journal
from parwis.scores.readers.reading import Reading
from parwis.scores.scores import fit_contents
from parwis.tables.write import write_csv

OUTPUT = Path("results/limits.csv")
Step = Callable[[], Any]


def make_ratings(folder: Path) -> None:
    """70,000 users and 5,000 items, with long tails of both activity and popularity."""
    rng, rows = np.random.default_rng(0), 10_000_000
    activity, popularity = rng.lognormal(0, 1, 70_000), 1 / np.arange(50, 5050)
    user = np.sort(rng.choice(len(activity), rows, p=activity / activity.sum()))
    item = rng.choice(len(popularity), rows, p=popularity / popularity.sum())
    columns = {"userId": user, "movieId": item, "rating": rng.integers(1, 11, rows) / 2}
    table = pd.DataFrame(columns | {"timestamp": rng.integers(10**9, 2 * 10**9, rows)})
    table.to_csv(folder / "data.csv", index=False)


def make_log(folder: Path) -> None:
    rng, n, rows = np.random.default_rng(0), 5000, 2_000_000
    logs, a = rng.normal(size=n), rng.integers(n, size=rows)
    b = (a + rng.integers(1, n, rows)) % n
    won = logs[a] - logs[b] > rng.logistic(size=rows)
    table = pd.DataFrame({"winner": np.where(won, a, b), "loser": np.where(won, b, a)})
    table.to_csv(folder / "data.csv", index=False)


def make_netflix(folder: Path) -> None:
    """17,770 films and 100 million ratings, of which the most rated film has 233,000."""
    rng, users = np.random.default_rng(0), 480_189
    stars = rng.integers(1, 6, users)
    lines = [f"{5 * user},{stars[user]},2005-09-06\n".encode() for user in rng.permutation(users)]
    sizes = rng.permutation(233_000 / (1 + np.arange(17_770) / 81)).astype(int)
    with (folder / "combined_data_1.txt").open("wb") as file:
        for film, size in enumerate(sizes, 1):
            start = rng.integers(users - size)
            file.write(b"%d:\n" % film + b"".join(lines[start : start + size]))
    assert sizes.sum() > 100_000_000


def make_study(folder: Path) -> None:
    parwis.Study(range(10_000), budget=60_000, path=folder / "study")
    journal, rng = Journal(folder / "study", "study", None), np.random.default_rng(0)
    with journal.writing():
        for loser, winner in np.sort(rng.choice(5000, (50_000, 2)) * 2 + [0, 1]).tolist():
            journal.append(
                "answer", {"winner": winner, "loser": loser, "tie": False, "left": loser}
            )


def netflix(folder: Path) -> Step:
    convert = plugins.load("datasets/netflix.py:convert")
    return lambda: fit_contents(
        convert([folder / "combined_data_1.txt"], 100), Reading(), "netflix"
    )


def read(folder: Path) -> Step:
    return lambda: parwis.read_scores(folder / "data.csv")


def read_with_choix(folder: Path) -> Step:
    import choix

    return lambda: choix.ilsr_pairwise(5000, pd.read_csv(folder / "data.csv").to_numpy().tolist())


def reopen(folder: Path) -> Step:
    parwis.find_winner([1, 2], max)  # loads numba and the compiled steps
    return lambda: parwis.Study.open(folder / "study").ask()


def one_run(algorithm: str, n: int) -> Callable[[Path], Step]:
    def prepare(folder: Path) -> Step:
        scores = np.random.default_rng(0).uniform(0, 75, n)
        parwis.simulate(scores[:300], algorithm, 300, runs=1)  # compiles for a large field
        return lambda: parwis.simulate(scores, algorithm, 3 * n, runs=1)

    return prepare


def ask_and_tell(n: int) -> Callable[[Path], Step]:
    def prepare(folder: Path) -> Step:
        study: Any = parwis.Study(range(n), seed=0)
        return lambda: study.tell(*study.ask())

    return prepare


def rerank(method: str) -> Callable[[Path], Step]:
    def prepare(folder: Path) -> Step:
        table = np.random.default_rng(0).normal(size=(10**6, 10))
        reranker: Any = parwis.anomalies.Reranker(table, method, seed=0)
        return lambda: reranker.tell(row := reranker.ask(), row % 2)

    return prepare


# Name: how to make its input, how to prepare the step, and how often to repeat it.
CASES: dict[str, tuple[Callable[[Path], None] | None, Callable[[Path], Step], int]] = {
    "optimist, one run, n = 1,000,000, 3n": (None, one_run("optimist", 1_000_000), 1),
    "parwis, one run, n = 10,000, 3n": (None, one_run("parwis", 10_000), 1),
    "scores, 10 million ratings of 5,000 items": (make_ratings, read, 1),
    "scores, 2 million comparisons of 5,000 items": (make_log, read, 1),
    "choix, the same comparisons": (make_log, read_with_choix, 1),
    "netflix, 100 million ratings": (make_netflix, netflix, 1),
    "study, ask and tell, n = 1,000": (None, ask_and_tell(1000), 2900),
    "study, ask and tell, n = 100,000": (None, ask_and_tell(100_000), 20_000),
    "study, reopen 50,000 answers and ask": (make_study, reopen, 1),
    "reranker, ask and tell, 1,000,000 rows": (None, rerank("ojrank"), 20),
    "gp-rank, the same, over 300 answers": (None, rerank("gp-rank"), 300),
}


def measure(name: str, folder: Path) -> tuple[float, float]:
    warnings.simplefilter("ignore", UserWarning)
    _, prepare, repeats = CASES[name]
    step = prepare(folder)
    if repeats > 1:
        step()
    began = time.perf_counter()
    for _ in range(repeats):
        step()
    seconds = (time.perf_counter() - began) / repeats
    # Linux's own figure, because getrusage also counts the parent from before the spawn.
    (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return seconds, int(kilobytes) / 1000


def main(prefixes: list[str]) -> None:
    table = pd.read_csv(OUTPUT, index_col=0) if OUTPUT.exists() else pd.DataFrame()
    for name, (make, _, _) in CASES.items():
        if name.startswith(tuple(prefixes or [""])):
            with (
                tempfile.TemporaryDirectory() as folder,
                multiprocessing.get_context("spawn").Pool(1) as pool,
            ):
                if make:
                    make(Path(folder))
                seconds, megabytes = pool.apply(measure, (name, Path(folder)))
            print(f"{name}: {seconds:.3g} s, {megabytes:,.0f} MB")
            table.loc[name, ["seconds", "peak_mb"]] = seconds, megabytes
            write_csv(table.rename_axis("case").reset_index(), OUTPUT, digits=4)


if __name__ == "__main__":
    main(sys.argv[1:])
