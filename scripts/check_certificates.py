"""How often a certificate is wrong, and what it costs: check_certificates.py [simulated] [live].

Writes results/certifier.csv and results/certifier_live.csv.
"""

import heapq
import sys
import warnings
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from scipy.special import expit

from parwis import Study, read_scores, simulate
from parwis._util import plugins
from parwis._util.arrays import Floats
from parwis._util.paths import WORKFLOW
from parwis._util.streams import random_stream
from parwis.bench.experiment.compose import compose
from parwis.tables.write import write_csv

RUNS, LIVE_RUNS, CAP = 2000, 400, 1_000_000
CASES = {2: 150, 12: 75}
"""Or judges, by the number of items."""
Play = Callable[[Floats, float, np.random.Generator], Study[int]]


def fields() -> dict[str, Floats]:
    names = "mslr-5", "arxiv", "arithmetic", "cyclic", "borda-trap"
    found = {
        name: pd.read_csv(WORKFLOW / f"datasets/preferences/{name}.csv", index_col=0).to_numpy()
        for name in names
    }
    synthetic = compose("").dataset["synthetic-25"]
    for name, scores in (
        ("sushi-a", read_scores(WORKFLOW / "datasets/scores/sushi-a.csv")),
        ("synthetic-25", plugins.load(str(synthetic.function))(**synthetic.parameters)),
        ("jester", read_scores(WORKFLOW / "datasets/scores/jester.csv")),
    ):
        logs = np.log(np.asarray(scores, float))
        found[name] = expit(logs[:, None] - logs)
    return found


def simulated() -> pd.DataFrame:
    rows = []
    for name, chances in fields().items():
        best = chances.min(axis=1).argmax()
        for margin in (0.0, 0.05):
            runs = simulate(chances, "certifier", CAP, RUNS, margin=margin)
            is_wrong = runs["certified"] & (chances[best, runs["chosen"]] > 0.5 + margin + 1e-9)
            rows.append(
                {
                    "field": name,
                    "items": len(chances),
                    "margin": margin,
                    "answers": runs["comparisons"].mean(),
                    "answers_se": runs["comparisons"].sem(),
                    "certified": runs["certified"].mean(),
                    "wrong": is_wrong.mean(),
                }
            )
    return pd.DataFrame(rows)


def on_cases(
    logs: Floats, margin: float, rng: np.random.Generator, *, is_sorted: bool, judges: int
) -> Study[int]:
    """On each case the items have an order of their own, on which all judges agree."""
    merits = logs + rng.gumbel(size=(CASES[len(logs)], len(logs)))
    if is_sorted:  # the first item does worst on the first cases
        merits = merits[np.argsort(merits[:, 0] - merits[:, 1:].mean(axis=1))]
    study = _study(logs, margin, rng, budget=10**5, cases=range(len(merits)))
    while question := study.ask():
        *pair, case = question
        for judge in range(judges):
            study.tell(*sorted(pair, key=lambda i: -merits[case, i]), case=case, judge=f"j{judge}")
    return study


def by_judges(logs: Floats, margin: float, rng: np.random.Generator) -> Study[int]:
    """Without cases, each named judge has an order of their own."""
    study = _study(logs, margin, rng, budget=10**5)
    for judge, merits in enumerate(logs + rng.gumbel(size=(CASES[len(logs)], len(logs)))):
        while pair := study.ask(judge=f"j{judge}"):
            study.tell(*sorted(pair, key=lambda item: -merits[item]), judge=f"j{judge}")
    return study


def on_workers(
    logs: Floats, margin: float, rng: np.random.Generator, *, has_cases: bool
) -> Study[int]:
    """Eight questions are out at once, and the first item's losses come back ten times as fast."""
    n = len(logs)
    cases = range(CASES[n]) if has_cases else None
    study = _study(logs, margin, rng, budget=CASES[n] * (n - 1), cases=cases)
    under_way: list[Any] = []
    now, numbers = 0.0, count()
    while True:
        while len(under_way) < 8 and (question := study.ask()):
            pair = sorted(question[:2], key=lambda item: -logs[item] - rng.gumbel())
            ends = now + rng.exponential(1 if pair[1] == 0 else 10)
            heapq.heappush(under_way, (ends, next(numbers), pair, question[2:]))
        if not under_way:
            return study
        now, _, pair, case = heapq.heappop(under_way)
        study.tell(*pair, case=case[0] if case else None)


def _study(logs: Floats, margin: float, rng: np.random.Generator, **options: Any) -> Study[int]:
    seed = int(rng.integers(2**31))
    return Study(range(len(logs)), seed=seed, certify=0.95, margin=margin, **options)


WAYS: dict[str, Play] = {
    "shared cases": partial(on_cases, is_sorted=False, judges=1),
    "sorted cases": partial(on_cases, is_sorted=True, judges=1),
    "three agreeing judges": partial(on_cases, is_sorted=False, judges=3),
    "named judges with tastes": by_judges,
    "fast losses, with cases": partial(on_workers, has_cases=True),
    "fast losses, without cases": partial(on_workers, has_cases=False),
}
# The items; the first one's chance against each of the others; the margin.
LIVE_FIELDS = [(2, 0.5, 0.0), (12, 0.5, 0.0), (2, 0.65, 0.0), (2, 0.56, 0.05)]


def _one_run(way: str, n: int, chance: float, margin: float, seed: int) -> dict[str, Any]:
    warnings.simplefilter("ignore")
    logs = np.log(chance / (1 - chance)) * (np.arange(n) == 0)
    result = WAYS[way](logs, margin, random_stream(way, seed)).result()
    is_passed_over = 0 not in result.shortlist or (result.certified and result.winner != 0)
    return {"passed_over": is_passed_over, "certified": result.certified and result.winner == 0}


def live() -> pd.DataFrame:
    """Give how often the first item, which is a best one, is passed over, and is certified."""
    rows = []
    for way in WAYS:
        for n, chance, margin in LIVE_FIELDS:
            work = (delayed(_one_run)(way, n, chance, margin, seed) for seed in range(LIVE_RUNS))
            shares = pd.DataFrame(Parallel(-1)(work)).mean()
            rows.append({"way": way, "items": n, "chance": chance, "margin": margin, **shares})
            print(*rows[-1].values(), flush=True)
    return pd.DataFrame(rows)


if __name__ == "__main__":
    for part, make, name in (
        ("simulated", simulated, "certifier"),
        ("live", live, "certifier_live"),
    ):
        if part in sys.argv[1:] or not sys.argv[1:]:
            write_csv(make(), WORKFLOW / "results" / f"{name}.csv", digits=4)
