"""`parwis plan`: simulate what each budget would give."""

from typing import Annotated

import numpy as np
import pandas as pd
from annotated_types import Ge, Le

from parwis._util.arrays import Floats
from parwis._util.validation import checked
from parwis.simulation.fields import field
from parwis.simulation.simulate import simulate

SPREADS = {"easy": 2.0, "typical": 1.0, "hard": 0.4}
BUDGETS = (1, 2, 3, 5, 10, 25)
MAX_ITEMS = 10_000
FIELDS = 100
ITEMS_TIMES_RUNS = 200_000


def budget_table(items: int | None, scores: Floats | None, algorithm: str, k: int) -> str:
    """Plan for these scores or, without any, for generated fields of this many items."""
    n = checked(
        Annotated[int, Ge(2), Le(MAX_ITEMS)], items if scores is None else len(scores), "items"
    )
    runs = int(np.clip(round(ITEMS_TIMES_RUNS / n, -2), FIELDS, 4000))
    if scores is None:
        kinds = {kind: _normal_fields(n, spread) for kind, spread in SPREADS.items()}
    else:
        kinds = {"your scores": [scores]}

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
    lines = [
        f"{algorithm} on {n:,} items, {runs:,} simulated runs for each figure\n",
        table.to_string(),
        "\nrecovery: how often the winner is the true best. rank: the winner's mean true rank.",
    ]
    if scores is None:
        spreads = ", ".join(f"{spread:g} ({kind})" for kind, spread in SPREADS.items())
        lines.append(f"Log scores are normal, with a standard deviation of {spreads}.")
    return "\n".join(lines)


def _normal_fields(n: int, spread: float) -> list[Floats]:
    rng = np.random.default_rng(0)
    return [field("normal", n, spread, rng) for _ in range(FIELDS)]
