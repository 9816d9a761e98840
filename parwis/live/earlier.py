"""Start a study from comparisons that were made before it."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from parwis._util.messages import some
from parwis.io.logs import Log
from parwis.io.options import Reading
from parwis.io.read import read_contents
from parwis.io.write import write_csv
from parwis.live.items import Key

MAX_ANSWERS = 1_000_000


def earlier_answers(log: str | Path | pd.DataFrame, keys: list[Key]) -> list[tuple[int, int, bool]]:
    """Give the winner, the loser and whether they tied, for each answer in a comparison log."""
    if isinstance(log, pd.DataFrame):
        if log.empty:
            return []
        with tempfile.TemporaryDirectory() as folder:  # so that it passes through the one reader
            write_csv(log, Path(folder, "log"), digits=17)
            try:
                return earlier_answers(Path(folder, "log"), keys)
            except ValueError as error:
                raise ValueError(str(error).replace(str(Path(folder, "log")), "log")) from None

    contents = read_contents(Path(log), Reading(kind="log"))
    if not isinstance(contents, Log):
        raise ValueError(f"{log}: not a log of comparisons")
    by_name = {str(key).strip(): number for number, key in enumerate(keys)}
    if strangers := [name for name in contents.items if name not in by_name]:
        raise ValueError(f"{log}: not among the study's items: {some(strangers)}")
    if (contents.repeats % 1).any() or contents.repeats.sum() > MAX_ANSWERS:
        raise ValueError(f"{log}: counts must be whole, and add up to {MAX_ANSWERS:,} at most")
    numbers = np.array([by_name[name] for name in contents.items])
    a, b, outcome = numbers[contents.a], numbers[contents.b], contents.outcome
    rows = np.column_stack(
        [np.where(outcome > 0, a, b), np.where(outcome > 0, b, a), outcome == 0.5]
    )
    repeated = np.repeat(rows, contents.repeats.astype(int), axis=0).tolist()
    return [(winner, loser, bool(tie)) for winner, loser, tie in repeated]
