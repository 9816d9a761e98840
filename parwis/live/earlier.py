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
from parwis.model.log import Log

MAX_ANSWERS = 1_000_000


def earlier_answers(
    sources: Sequence[Source], keys: list[Key], cases: list[Key]
) -> tuple[list[tuple[Any, ...]], list[str]]:
    """Give each answer's winner, loser, tie, case and judge; and the items that only a log has."""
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
        rows, counts = log.answers, log.answers["count"]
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
            winner, loser = (row.a, row.b) if row.outcome > 0 else (row.b, row.a)
            asked = case_numbers.get(row.case), row.judge or None
            answers.append((number[winner], number[loser], row.outcome == 0.5, *asked))
    return answers, names[len(keys) :]


def _read(source: Source) -> Log:
    log, how, _ = read_sources([source], Reading(kind="log"))
    if not isinstance(log, Log):
        raise ValueError(f"{source}: not a log of comparisons")
    counts = f"{len(log.items):,} items, {log.answers['count'].sum():,.0f} answers"
    notes.info("%s: read as %s: %s", name_of([source]), how, counts)
    return log
