"""Start a study from comparisons that were made before it."""

import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from parwis._util.messages import some, warn
from parwis.io.logs import Log
from parwis.io.options import Reading
from parwis.io.read import read_contents
from parwis.io.write import write_csv
from parwis.live.items import Key

MAX_ANSWERS = 1_000_000


def earlier_answers(
    logs: Sequence[str | Path | pd.DataFrame], keys: list[Key]
) -> tuple[list[tuple[int, int, bool]], list[str]]:
    """Give each answer's winner, loser and whether they tied; and the items that only a log has."""
    names = [str(key).strip() for key in keys]  # as the reader strips them
    numbers, uses = {name: number for number, name in enumerate(names)}, Counter(names)
    answers: list[tuple[int, int, bool]] = []
    for given in logs:
        if isinstance(given, pd.DataFrame) and given.empty:
            continue
        log, source = _read(given), "log" if isinstance(given, pd.DataFrame) else given
        if unclear := [name for name in log.items if uses[name] > 1]:
            raise ValueError(f"{source}: {some(unclear)} could be items that differ only in spaces")
        outsiders = [name for name in log.items if not uses[name]]
        if len(outsiders) == len(log.items):
            raise ValueError(f"{source}: not among the study's items: {some(outsiders)}")
        if outsiders:
            warn(source, f"not among the items, so only evidence on the others: {some(outsiders)}")
        if (log.repeats % 1).any() or len(answers) + log.repeats.sum() > MAX_ANSWERS:
            raise ValueError(f"{source}: counts must be whole, and {MAX_ANSWERS:,} at most in all")
        for name in outsiders:
            if name not in numbers:
                numbers[name] = len(names)
                names.append(name)
        a, b = np.array([numbers[name] for name in log.items])[[log.a, log.b]]
        a_won = log.outcome > 0
        rows = np.column_stack([np.where(a_won, a, b), np.where(a_won, b, a), log.outcome == 0.5])
        repeated = np.repeat(rows, log.repeats.astype(int), axis=0).tolist()
        answers += [(winner, loser, bool(tie)) for winner, loser, tie in repeated]
    return answers, names[len(keys) :]


def _read(log: str | Path | pd.DataFrame) -> Log:
    if isinstance(log, pd.DataFrame):
        with tempfile.TemporaryDirectory() as folder:  # so that it passes through the one reader
            write_csv(log, Path(folder, "log"), digits=17)
            try:
                return _read(Path(folder, "log"))
            except ValueError as error:
                raise ValueError(str(error).replace(str(Path(folder, "log")), "log")) from None
    if not isinstance(log, str | Path):
        raise ValueError(f"log={repr(log)[:80]} must be a file or a DataFrame")
    contents = read_contents(Path(log), Reading(kind="log"))
    if not isinstance(contents, Log):
        raise ValueError(f"{log}: not a log of comparisons")
    return contents
