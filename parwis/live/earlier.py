"""Start a study from comparisons that were made before it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from parwis._util.messages import notes, some, warn
from parwis.io.options import Reading
from parwis.live.items import Key
from parwis.live.sources import Source, name_of, read_sources
from parwis.model.choices import PAIR
from parwis.model.log import Log

MAX_ANSWERS = 1_000_000


def earlier_answers(
    sources: Sequence[Source], keys: list[Key], cases: list[Key], group: int
) -> tuple[list[tuple[Any, ...]], list[str]]:
    """Give each answer's winner, losers, tie, case and judge; and the items that only a log has."""
    names = [str(key).strip() for key in keys]  # as the reader strips them
    numbers, uses = {name: number for number, name in enumerate(names)}, Counter(names)
    case_numbers = {str(key).strip(): number for number, key in enumerate(cases)}
    answers: list[tuple[Any, ...]] = []
    for given in sources:
        if isinstance(given, pd.DataFrame) and given.empty:
            continue
        log, source = _read(given), name_of([given])
        if unclear := [name for name in log.items if uses[name] > 1]:
            raise ValueError(f"{source}: {some(unclear)} could be items that differ only in spaces")
        outsiders = [name for name in log.items if not uses[name]]
        if len(outsiders) == len(log.items):
            raise ValueError(f"{source}: not among the study's items: {some(outsiders)}")
        if outsiders:
            warn(source, f"not among the items, so only evidence on the others: {some(outsiders)}")
        rows = _a_row_for_each_question(log.answers)
        counts = rows["count"]
        if log.answers.question[log.answers.question != PAIR].value_counts().max() >= group:
            raise ValueError(f"{source}: it has choices from more than {group} items; raise group")
        if (counts % 1).any() or len(answers) + counts.sum() > MAX_ANSWERS:
            raise ValueError(f"{source}: counts must be whole, and {MAX_ANSWERS:,} at most in all")
        if (rows.outcome % 0.5).any():
            raise ValueError(f"{source}: a study starts from wins and ties, and not from chances")
        for name in outsiders:
            if name not in numbers:
                numbers[name] = len(names)
                names.append(name)
        rows = rows.iloc[np.repeat(np.arange(len(rows)), counts.astype(int))]
        number = [numbers[name] for name in log.items]
        for row in rows.itertuples():
            losers: int | list[int]
            if isinstance(row.b, list):
                winner, losers = number[row.a], [number[item] for item in row.b]
            else:
                winner, losers = (
                    number[item] for item in (row.a, row.b)[:: 1 if row.outcome else -1]
                )
            asked = case_numbers.get(row.case), row.judge or None
            answers.append((winner, losers, row.outcome == 0.5, *asked))
    return answers, names[len(keys) :]


def _a_row_for_each_question(answers: pd.DataFrame) -> pd.DataFrame:
    """A choice from a set gets a list for its b."""
    is_pair = answers.question == PAIR
    if is_pair.all():
        return answers
    how = dict.fromkeys(answers.columns.drop("question"), "first") | {"b": list, "count": "sum"}
    sets = answers[~is_pair].groupby("question").agg(how).round({"count": 6})
    return pd.concat([answers[is_pair].astype({"b": object}), sets])


def _read(source: Source) -> Log:
    log, how, _ = read_sources([source], Reading(kind="log"))
    if not isinstance(log, Log):
        raise ValueError(f"{source}: not a log of comparisons")
    counts = f"{len(log.items):,} items, {log.answers['count'].sum():,.0f} answers"
    notes.info("%s: read as %s: %s", name_of([source]), how, counts)
    return log
