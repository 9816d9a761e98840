"""Simulate an algorithm on known scores, from Python."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

import numpy as np
import pandas as pd
from annotated_types import Ge, Le
from numpy.typing import ArrayLike

from parwis._util.arrays import Floats
from parwis._util.streams import random_stream
from parwis._util.validation import checked
from parwis.arena import Faults
from parwis.parameters import MAX_BUDGET, Runs
from parwis.registry.catalogue import ALIASES, bind_algorithm, find_algorithm
from parwis.simulation.runner import COLUMNS, run_block


def simulate(
    truth: ArrayLike,
    algorithm: str | Callable[..., Any],
    budget: int,
    runs: int = 1000,
    seed: int = 0,
    *,
    k: int = 1,
    judge: Mapping[str, float] | None = None,
    **parameters: Any,
) -> pd.DataFrame:
    """Run an algorithm `runs` times with `budget` comparisons, and give a row for each run.

    `truth` is a vector of BTL scores, or a matrix whose [i, j] is the chance that i beats j.
    `algorithm` is a name, a function or a class. `judge` sets the rates of `error`, `first`
    and `tie`, and `fixed` for a judge who keeps to its first answer on a pair.
    """
    values = _checked_truth(truth)
    n = len(values)
    budget = checked(Annotated[int, Ge(0), Le(MAX_BUDGET)], budget, "budget")
    runs, seed = checked(Runs, runs, "runs"), checked(int, seed, "seed")
    k = checked(Annotated[int, Ge(1), Le(n - 1)], k, "k")
    faults = checked(Faults, judge or {}, "judge")

    winner_only = False
    if callable(algorithm):
        name, function = getattr(algorithm, "__name__", "algorithm"), algorithm
        arguments = bind_algorithm(function, parameters, name)
    else:
        name, entry = ALIASES.get(algorithm, algorithm), find_algorithm(algorithm, "winner")
        entry.check_size(name, n)
        (function, arguments), winner_only = entry.bound(name, parameters), entry.winner_only
    try:
        rng = random_stream(seed, name, budget)
        rows = run_block(function, arguments, values, budget, runs, rng, k, faults, winner_only)
    except ValueError as error:
        raise ValueError(f"{name} with budget={budget} and n={n}: {error}") from error
    # Without the time, so that the same call gives the same table.
    table = pd.DataFrame(rows, columns=COLUMNS).drop(columns="seconds")
    table = table.astype({"comparisons": int, "chosen": int})
    return table if k > 1 else table.drop(columns="top_k")


def _checked_truth(truth: ArrayLike) -> Floats:
    try:
        values = np.array(truth, dtype=float, order="C")
    except (TypeError, ValueError):
        raise ValueError("truth must be a list of scores or a square matrix of numbers") from None
    if values.ndim not in (1, 2) or len(values) < 2 or len(set(values.shape)) > 1:
        raise ValueError(
            f"truth has shape {values.shape}: give 2 or more scores, or a square matrix"
        )
    if values.ndim == 1:
        if (bad := ~(np.isfinite(values) & (values > 0))).any():
            raise ValueError(
                f"truth[{bad.argmax()}]={values[bad][0]} is not a finite score above 0"
            )
        return np.asarray(values / values.max())
    np.fill_diagonal(values, 0.5)
    if (bad := ~((values >= 0) & (np.abs(values + values.T - 1) < 1e-6))).any():
        i, j = np.argwhere(bad)[0]
        raise ValueError(
            f"truth[{i}, {j}]={values[i, j]} and truth[{j}, {i}]={values[j, i]} "
            "are not two probabilities that add up to 1"
        )
    return values
