"""One item's own answers against another, with an interval that holds at any stopping time."""

import math
from collections import defaultdict
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from scipy.special import betaln, xlog1py, xlogy

from parwis.study.storage.answers import Answer


class Record(NamedTuple):
    """A tie is half a win. All answers on one case count as one, and so do a named judge's."""

    rate: float
    low: float
    high: float
    answers: int


def outcomes_of(answers: Iterable[Answer], item: int) -> dict[object, float]:
    """Give what an item scored in its answers on one pair: by case, or else by judge or by row."""
    scored = defaultdict(list)
    for row, answer in enumerate(answers):
        _, case, judge = answer.question
        draw = case if case is not None else judge or ("row", row)
        scored[draw].append(answer.outcome_for(item))
    return {draw: fmean(outcomes) for draw, outcomes in scored.items()}


def record_of(outcomes: list[float], risk: float) -> Record:
    """The interval holds each rate that a uniform prior has not out-predicted by 1 / risk.

    That is the confidence sequence of Robbins (1970).
    """
    from scipy.optimize import brentq  # slow to import

    if not outcomes:
        return Record(math.nan, 0.0, 1.0, 0)
    wins = sum(outcomes)
    losses, rate = len(outcomes) - wins, wins / len(outcomes)

    def excess(p: float) -> float:
        ratio = betaln(wins + 1, losses + 1) - xlogy(wins, p) - xlog1py(losses, -p)
        return float(ratio + math.log(risk))

    edge = 1e-12
    low = brentq(excess, edge, rate) if excess(edge) > 0 else 0.0
    high = brentq(excess, rate, 1 - edge) if excess(1 - edge) > 0 else 1.0
    return Record(rate, low, high, len(outcomes))
