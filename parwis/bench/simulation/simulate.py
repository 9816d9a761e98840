"""Simulate an algorithm on known scores, from Python."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

import numpy as np
import pandas as pd
from annotated_types import Ge, Le
from numpy.typing import ArrayLike

from parwis._util import plugins
from parwis._util.arrays import Floats
from parwis._util.catalogue import ALIASES, bind_algorithm, find_algorithm
from parwis._util.streams import random_stream
from parwis._util.validation import checked, checked_k
from parwis.bench.simulation.runner import COLUMNS, run_block
from parwis.bench.simulation.setting import Setting
from parwis.parameters import MAX_BUDGET, Faults, Group, Runs, Wanted


def simulate(
    truth: ArrayLike,
    algorithm: str | Callable[..., Any],
    budget: int,
    runs: int = 1000,
    seed: int = 0,
    *,
    k: Wanted = 1,
    judge: Mapping[str, float] | None = None,
    **parameters: Any,
) -> pd.DataFrame:
    """Run an algorithm `runs` times with `budget` comparisons, and give a row for each run.

    `truth` is a vector of BTL scores, or a matrix whose [i, j] is the chance that i beats j.
    `algorithm` is a name, a function or a class. `judge` sets the rates of `error`, `first`
    and `tie`, and `fixed` for a judge who keeps to its first answer on a pair.
    `group=4` asks for the best of four, and `prior=` gives a guess, with a number for each item.
    `k="all"` measures the whole order, as `kendall_tau`.
    """
    values = _checked_truth(truth)
    n = len(values)
    budget = checked(Annotated[int, Ge(0), Le(MAX_BUDGET)], budget, "budget")
    runs, seed = checked(Runs, runs, "runs"), checked(int, seed, "seed")
    k = checked_k(k, n)
    faults, winner_only = checked(Faults, judge or {}, "judge"), False
    # The optimist has a number called prior, and a user's algorithm may have one called group.
    guess = None if np.isscalar(parameters.get("prior")) else parameters.pop("prior", None)
    entry = None if callable(algorithm) else find_algorithm(algorithm, "winner")
    function: Any = plugins.load(entry.function) if entry else algorithm
    group = 2 if plugins.declares(function, "group") else parameters.pop("group", 2)
    self_duels = bool(entry and entry.self_duels)
    if not plugins.declares(function, "self_duels"):
        self_duels = checked(bool, parameters.pop("self_duels", self_duels), "self_duels")
    setting = Setting(
        k=k,
        judge=faults,
        group=checked(Group, group, "group"),
        prior=_checked_guess(guess, truth),
        self_duels=self_duels,
    )
    setting.check(n, values.ndim == 1)

    if entry:
        name, winner_only = ALIASES.get(str(algorithm), str(algorithm)), entry.winner_only
        entry.check_size(name, n)
        entry.check_group(name, setting.group)
        arguments = entry.bound(name, parameters)[1]
    else:
        name = getattr(algorithm, "__name__", "algorithm")
        arguments = bind_algorithm(function, parameters, name)
    try:
        rng = random_stream(seed, name, budget)
        rows = run_block(
            function, arguments, values, budget, runs, rng, setting, winner_only, label=name
        )
    except ValueError as error:
        raise ValueError(f"{name} with budget={budget} and n={n}: {error}") from error
    # Without the time, so that the same call gives the same table.
    table = pd.DataFrame(rows, columns=COLUMNS).drop(columns="seconds")
    table = table.astype({"comparisons": int, "chosen": int, "certified": bool})
    if not ((entry.parameters if entry else {}) | parameters).get("certify"):
        del table["certified"]
    if values.ndim == 1:
        del table["any_winner"]
    if k != "all":
        del table["kendall_tau"]
    return table.drop(columns="top_k") if k in (1, "all") else table


def _checked_guess(guess: Any, truth: Any) -> Floats | None:
    """A mapping or a Series goes by the names of the truth, if that has any."""
    if guess is None:
        return None
    if isinstance(guess, Mapping | pd.Series):
        names = truth.index if isinstance(truth, pd.Series | pd.DataFrame) else range(len(truth))
        guess = pd.Series(guess).reindex(names)
    try:
        values = np.array(guess, dtype=float)
    except (TypeError, ValueError):
        values = np.empty(0)
    if values.shape != (len(truth),) or np.isnan(values).all():
        raise ValueError(f"prior must hold a number, or NaN, for each of the {len(truth)} items")
    return values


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
