"""The outcome of a study so far."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import numpy as np
import pandas as pd

from parwis._util.arrays import Floats, Ints
from parwis.live.history import History
from parwis.live.judges import has_large_pull, judges_table, weighted
from parwis.model.evidence import Evidence
from parwis.model.posterior import ANY_JUDGE, FIXED_JUDGE, posterior

SHORTLIST_PROBABILITY = 0.9


@dataclass(frozen=True, eq=False)
class Result:
    """`standing` has a row for each item, best first; `score`, `low` and `high` are BTL scores."""

    winner: Any
    top: list[Any]
    shortlist: list[Any]
    standing: pd.DataFrame
    comparisons: int
    proven: bool
    _judges: Callable[[], pd.DataFrame]

    @cached_property
    def judges(self) -> pd.DataFrame:
        """For each judge: `answers`, `left_share` and `agreement`. It takes a fit for each."""
        return self._judges()

    def __repr__(self) -> str:
        chance = f"p_best={self.standing['p_best'].iloc[0]:.2f}, shortlist of {len(self.shortlist)}"
        trust = "proven" if self.proven else chance
        return f"Result(winner={self.winner!r}, {trust}, {self.comparisons} comparisons)"


def shortlist_of(p_best: Floats) -> Ints:
    """The fewest items that hold the best one with 90% probability, likeliest first."""
    likeliest = np.argsort(-p_best, kind="stable")
    return likeliest[: np.searchsorted(np.cumsum(p_best[likeliest]), SHORTLIST_PROBABILITY) + 1]


def result_of(history: History, proof: Floats | None) -> Result:
    n, k, active = len(history.items), history.header["k"], history.active
    answers = weighted(history.answers)
    # A judge that goes by the side would have given another table, had the sides fallen otherwise.
    is_fixed = history.has_one_fixed_judge and not has_large_pull(history.answers)
    mean, sd, p_best, p_top = posterior(answers, active, k, FIXED_JUDGE if is_fixed else ANY_JUDGE)

    order = np.flatnonzero(active)[np.argsort(-mean[active].round(9), kind="stable")]
    if proof is not None:
        top = order[np.argsort(-proof[order], kind="stable")[:k]]
        order = np.concatenate([top, order[~np.isin(order, top)]])
        p_best, p_top = 1.0 * (np.arange(n) == top[0]), 1.0 * np.isin(np.arange(n), top)
    evidence = Evidence.of_answers([""] * n, answers.a, answers.b, answers.outcome)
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
    ranked = [history.items[i] for i in order]
    index = pd.Index(pd.Series(ranked, dtype=object), name="item")
    standing = pd.DataFrame({name: values[order] for name, values in columns.items()}, index)

    shortlist = [ranked[place] for place in shortlist_of(p_best[order])]
    judges = partial(judges_table, list(history.answers), n)
    proven = proof is not None
    return Result(ranked[0], ranked[:k], shortlist, standing, len(history.answers), proven, judges)
