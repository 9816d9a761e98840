"""What a researcher's own metric gets to see of a run."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from parwis._util.arrays import Floats, Ints
from parwis.arena import Arena


class Run(NamedTuple):
    """Items go by their true numbers, which are their places in `truth`."""

    truth: Floats  # scores, or the chances that decided this run, with NaN for a tie
    standing: Floats
    chosen: int
    pairs: Ints  # a row for each question; of a group, the chosen item comes first
    outcomes: Floats  # what the first of each pair scored
    k: int
    seconds: float


def run_of(arena: Arena, standing: Floats, measured: dict[str, float]) -> Run:
    hidden = arena.hidden
    asked, unshuffled = hidden.asked[: hidden.spent[0]], np.empty(arena.n)
    unshuffled[hidden.identity] = standing
    truth = (hidden.matrix if len(hidden.matrix) else hidden.scores).view()
    truth.flags.writeable = False
    pairs, outcomes = np.append(hidden.identity, -1)[asked[:, :-1]], asked[:, -1] / 2
    chosen, seconds = int(measured["chosen"]), measured["seconds"]
    return Run(truth, unshuffled, chosen, pairs, outcomes, arena.k, seconds)


def measure_with(metric: Callable[[Run], float], run: Run) -> float:
    value = metric(run)
    if np.ndim(value) or np.asarray(value).dtype.kind not in "biuf":
        raise ValueError(f"the metric {metric.__name__} gave {value!r:.60}, and not one number")
    return float(value)
