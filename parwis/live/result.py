"""The outcome of a study so far."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from parwis._util.arrays import Floats, Ints
from parwis.live.history import History
from parwis.model.evidence import Evidence
from parwis.model.posterior import posterior

SHORTLIST_PROBABILITY = 0.9


@dataclass(frozen=True, eq=False)
class Result:
    """`standing` has a row for each item, best first; `score`, `low` and `high` are BTL scores."""

    winner: Any
    top: list[Any]
    shortlist: list[Any]
    standing: pd.DataFrame
    comparisons: int

    def __repr__(self) -> str:
        return (
            f"Result(winner={self.winner!r}, p_best={self.standing['p_best'].iloc[0]:.2f}, "
            f"shortlist of {len(self.shortlist)}, {self.comparisons} comparisons)"
        )


def shortlist_of(p_best: Floats) -> Ints:
    """The fewest items that hold the best one with 90% probability, likeliest first."""
    likeliest = np.argsort(-p_best, kind="stable")
    return likeliest[: np.searchsorted(np.cumsum(p_best[likeliest]), SHORTLIST_PROBABILITY) + 1]


def result_of(history: History, items: list[Any], k: int) -> Result:
    n = len(items)
    a, b, tie = np.array([answer[:3] for answer in history.answers], int).reshape(-1, 3).T
    evidence = Evidence.of_answers([""] * n, a, b, 1 - tie / 2)
    active = ~np.isin(np.arange(n), list(history.withdrawn))
    mean, sd, p_best, p_top = posterior(evidence, active, k)

    order = np.flatnonzero(active)[np.argsort(-mean[active].round(9), kind="stable")]
    logs, met = mean - mean[order[0]], evidence.wins + evidence.losses
    columns = {
        "score": np.exp(logs),
        "low": np.exp(logs - 1.96 * sd),
        "high": np.exp(logs + 1.96 * sd),
        "p_best": p_best,
        **({"p_top_k": p_top} if k > 1 else {}),
        "wins": evidence.totals(evidence.wins, evidence.losses),
        "comparisons": evidence.totals(met, met).astype(int),
    }
    ranked = [items[i] for i in order]
    index = pd.Index(pd.Series(ranked, dtype=object), name="item")
    standing = pd.DataFrame({name: values[order] for name, values in columns.items()}, index)

    shortlist = [ranked[place] for place in shortlist_of(p_best[order])]
    return Result(ranked[0], ranked[:k], shortlist, standing, len(history.answers))
