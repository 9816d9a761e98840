"""The outcome of a study so far."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from parwis._util.arrays import Flags, Floats, Ints
from parwis._util.progress import progress
from parwis.live.desk import Desk
from parwis.live.history import Answer
from parwis.live.judges import has_large_pull, judges_table, weighted
from parwis.model.posterior import ANY_JUDGE, FIXED_JUDGE, posterior

SHORTLIST_PROBABILITY = 0.9


class Held(NamedTuple):
    """How well a prior held: its correlation with the log scores, and a 95% interval."""

    correlation: float
    low: float
    high: float

    def __str__(self) -> str:
        verdict = "The answers do not yet say whether the guess held"
        if self.low > 0 or self.high < 0:
            verdict = "The guess held" if self.low > 0 else "The guess misled"
        interval = f"95% interval {self.low:.2f} to {self.high:.2f}"
        return f"{verdict}: its correlation with the scores is {self.correlation:.2f} ({interval})."


@dataclass(frozen=True, eq=False)
class Result:
    """`standing` has a row for each item, best first; `score`, `low` and `high` are BTL scores."""

    winner: Any
    top: list[Any]
    shortlist: list[Any]
    standing: pd.DataFrame
    comparisons: int
    proven: bool
    prior: Held | None
    unbeaten: bool  # in a knock-out of groups: all others lost to the top, at some remove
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


class Snapshot(NamedTuple):
    """All that a result rests on, so that the fit can run while the study goes on."""

    items: list[Any]
    active: Flags
    k: int
    answers: list[Answer]
    aside: frozenset[str]
    has_one_fixed_judge: bool
    guess: Floats
    proof: Floats | None
    knockout: Floats | None


def snapshot_of(desk: Desk) -> Snapshot:
    """Call while reading the history."""
    history = desk.history
    items = [history.items[number] for number in range(len(history.items))]
    state = history.active, history.header["k"], list(history.answers), frozenset(history.aside)
    ends = desk.proof(), desk.knockout()
    return Snapshot(items, *state, history.has_one_fixed_judge, history.guess, *ends)


@progress("fitting the standing")
def result_of(study: Snapshot) -> Result:
    n, k, active, proof = len(study.items), study.k, study.active, study.proof
    counted = [answer for answer in study.answers if answer.question.judge not in study.aside]
    answers = weighted(counted)
    # A judge that goes by the side would have given another table, had the sides fallen otherwise.
    is_fixed = study.has_one_fixed_judge and not has_large_pull(counted)
    judge = FIXED_JUDGE if is_fixed else ANY_JUDGE
    mean, sd, p_best, p_top, held = posterior(answers, active, k, judge, study.guess)

    order = np.flatnonzero(active)[np.argsort(-mean[active].round(9), kind="stable")]
    if (decided := study.knockout if proof is None else proof) is not None:
        top = order[np.argsort(-decided[order], kind="stable")[:k]]
        order = np.concatenate([top, order[~np.isin(order, top)]])
    if proof is not None:
        p_best, p_top = 1.0 * (np.arange(n) == top[0]), 1.0 * np.isin(np.arange(n), top)
    logs, wins, met = mean - mean[order[0]], np.zeros(n), np.zeros(n, int)
    for answer in counted:
        for item in answer.question.items:
            met[item] += 1
        for item in answer.best:
            wins[item] += 1 / len(answer.best)
    columns = {
        "score": np.exp(logs),
        "low": np.exp(logs - 1.96 * sd),
        "high": np.exp(logs + 1.96 * sd),
        "p_best": p_best,
        **({"p_top_k": p_top} if k > 1 else {}),
        "wins": wins,
        "comparisons": met,
    }
    ranked = [study.items[i] for i in order]
    index = pd.Index(pd.Series(ranked, dtype=object), name="item")
    standing = pd.DataFrame({name: values[order] for name, values in columns.items()}, index)

    shortlist = [ranked[place] for place in shortlist_of(p_best[order])]
    judges = partial(judges_table, study.answers, n, study.aside)
    levels = study.knockout
    unbeaten = levels is not None and bool((levels >= levels[order[k - 1]]).sum() == k)
    trust = proof is not None, held and Held(*held), unbeaten
    return Result(ranked[0], ranked[:k], shortlist, standing, len(counted), *trust, judges)
