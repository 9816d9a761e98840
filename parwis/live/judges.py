"""What a log says about those who answered."""

from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from parwis._util.messages import quote
from parwis.live.history import Answer, History
from parwis.model import reliability, sides
from parwis.model.log import Log
from parwis.model.posterior import Answers

PLAINLY_FIXED = 8
"""This many repeats without one change are unlikely from a judge who answers afresh."""


def side_counts(answers: list[Answer]) -> dict[str | None, tuple[int, int]]:
    """For each judge, how often the left and the right item won."""
    counts: dict[str | None, Counter[bool]] = defaultdict(Counter)
    for answer in answers:
        counts[answer.question.judge][answer.left == answer.winner] += _took_a_side(answer)
    return {judge: (count[True], count[False]) for judge, count in counts.items()}


def has_large_pull(answers: list[Answer]) -> bool:
    return any(sides.is_large(*counts) for counts in side_counts(answers).values())


def weighted(answers: list[Answer]) -> Answers:
    """Each answer weighs so that its judge's pull to one side leaves the scores alone."""
    shares = {judge: sides.left_share(*counts) for judge, counts in side_counts(answers).items()}
    weights = [
        sides.weight(shares[a.question.judge], a.left == a.winner) if _took_a_side(a) else 1.0
        for a in answers
    ]
    winners, losers = np.array([(a.winner, a.loser) for a in answers], int).reshape(-1, 2).T
    return Answers(winners, losers, np.array([a.outcome for a in answers]), np.array(weights))


def judges_table(answers: list[Answer], n: int, aside: frozenset[str]) -> pd.DataFrame:
    rows = [
        (*a.question.items, 0.5 if a.tie else a.winner == a.question.items[0], a.ordered)
        for a in answers
    ]
    table = pd.DataFrame(rows, columns=["a", "b", "outcome", "ordered"])
    table = table.astype({"a": int, "b": int, "outcome": float, "ordered": bool})
    table = table.assign(count=1.0, judge=[answer.question.judge or "" for answer in answers])
    weights = np.where(table.judge.isin(aside), 0.0, weighted(answers).weight)
    return reliability.judges_table(Log([""] * n, table), weights)


def concerns(history: History) -> dict[object, str]:
    """What to warn of, each under a key so that it can be said once."""
    found: dict[object, str] = {}
    for judge, (left, right) in side_counts(history.answers).items():
        if sides.is_large(left, right):
            found["pull", judge] = (
                f"{'the judge' if judge is None else quote(judge)} chose the "
                f"{'left' if left > right else 'right'} side in {max(left, right)} of "
                f"{left + right} answers, though sides are random. The scores allow for that; "
                "for a model, both_orders=True removes it"
            )
    ledger = history.ledger
    looks_fixed = ledger.repeats >= PLAINLY_FIXED and not ledger.has_changed_an_answer
    if looks_fixed and history.header["repeats"]:
        found["fixed"] = (
            f"the judge never changed an answer in {ledger.repeats} repeated questions. "
            "A study with repeats=False asks none twice, and can prove its winner"
        )
    return found


def _took_a_side(answer: Answer) -> bool:
    return answer.ordered and not answer.tie
