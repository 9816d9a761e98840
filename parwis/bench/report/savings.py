"""How many comparisons each algorithm needs to match PARWiS's recovery at 10n."""

import numpy as np
import pandas as pd

from parwis.bench.experiment.tables import TARGET_ALGORITHM, TARGET_BUDGET


def savings_table(summary: pd.DataFrame) -> pd.DataFrame:
    is_target = (summary["algorithm"] == TARGET_ALGORITHM) & (
        summary["budget_per_item"] == TARGET_BUDGET
    )
    targets = summary[is_target].set_index("dataset")["recovery"]
    return pd.DataFrame(
        {
            "dataset": dataset,
            "algorithm": algorithm,
            "target_recovery": targets[dataset],
            "needed": budget_needed(curve, targets[dataset]),
            "largest_budget": curve["budget_per_item"].max(),
        }
        for (dataset, algorithm), curve in summary.groupby(["dataset", "algorithm"], sort=False)
        if dataset in targets
    )


def budget_needed(curve: pd.DataFrame, target: float) -> float:
    """Where recovery first reaches the target, linear in log budget; infinite if it never does."""
    budgets, recovery = curve["budget_per_item"].to_numpy(), curve["recovery"].to_numpy()
    if not (recovery >= target).any():
        return np.inf
    first = int(np.argmax(recovery >= target))
    around = slice(max(first - 1, 0), first + 1)
    return float(np.exp(np.interp(target, recovery[around], np.log(budgets[around]))))
