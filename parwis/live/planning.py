"""`parwis plan`: simulate what each budget would give."""

from pathlib import Path
from typing import Annotated

import numpy as np
import pandas as pd
from annotated_types import Ge, Le

from parwis.arrays import Floats
from parwis.data.read import read_scores
from parwis.fields import field
from parwis.simulation import simulate
from parwis.validation import checked

SPREADS = {"easy": 2.0, "typical": 1.0, "hard": 0.4}
BUDGETS = (1, 2, 3, 5, 10, 25)
MAX_ITEMS = 10_000
FIELDS = 100
ITEMS_TIMES_RUNS = 200_000


def budget_table(items: int | None, file: Path | None, algorithm: str, k: int) -> str:
    kinds: dict[str, list[Floats]] = {}
    if file:
        kinds["your scores"] = [read_scores(file).to_numpy()]
        items = len(kinds["your scores"][0])
    n = checked(Annotated[int, Ge(2), Le(MAX_ITEMS)], items, "items")
    runs = int(np.clip(round(ITEMS_TIMES_RUNS / n, -2), FIELDS, 4000))
    for kind, spread in {} if file else SPREADS.items():
        rng = np.random.default_rng(0)
        kinds[kind] = [field("normal", n, spread, rng) for _ in range(FIELDS)]

    rows = {}
    for per_item in BUDGETS:
        row = {}
        for kind, fields in kinds.items():
            means = pd.concat(
                simulate(truth, algorithm, per_item * n, runs // len(fields), seed, k=k)
                for seed, truth in enumerate(fields)
            ).mean()
            row[kind, "recovery"] = f"{means['recovery']:.0%}"
            row[kind, "rank"] = f"{means['true_rank']:.1f}"
            if k > 1:
                row[kind, f"top {k}"] = f"{means['top_k']:.0%}"
        rows[f"{per_item * n:,} ({per_item}n)"] = row
    table = pd.DataFrame.from_dict(rows, orient="index").rename_axis(columns=[None, "comparisons"])
    spreads = ", ".join(f"{spread:g} ({kind})" for kind, spread in SPREADS.items())
    return "\n".join(
        [
            f"{algorithm} on {n:,} items, {runs:,} simulated runs for each figure\n",
            table.to_string(),
            "\nrecovery: how often the winner is the true best. rank: the winner's mean true rank.",
            *([] if file else [f"Log scores are normal, with a standard deviation of {spreads}."]),
        ]
    )
