"""Run an algorithm many times behind the arena, and measure each run."""

import warnings
from collections.abc import Callable, Mapping
from functools import cache, partial
from typing import Any

import numba
import numpy as np
from numba.core.errors import NumbaExperimentalFeatureWarning

from parwis._util.arrays import Flags, Floats
from parwis._util.threads import in_background
from parwis.arena import Arena, Faults, Hidden, Standing
from parwis.jit import compiled
from parwis.learners.choice import shuffle
from parwis.simulation.fixed_judge import check_table_size, draw_table
from parwis.simulation.metrics import METRICS, measure, merits

COLUMNS = (*METRICS, "comparisons")
FAITHFUL = Faults()

warnings.filterwarnings("ignore", "First-class function", NumbaExperimentalFeatureWarning)


def run_block(
    function: Callable[..., Any],
    parameters: Mapping[str, Any],
    truth: Floats,
    budget: int,
    runs: int,
    rng: np.random.Generator,
    k: int = 1,
    judge: Faults = FAITHFUL,
    winner_only: bool = False,
) -> Floats:
    """Give a row of COLUMNS for each run. `parameters` are in the function's order."""
    n = len(truth)
    scores, matrix = (truth, np.empty((0, 0))) if truth.ndim == 1 else (np.empty(0), truth)
    hidden = Hidden(scores, matrix, np.arange(n), np.empty(budget), np.zeros(1, np.int64), judge)
    arena = Arena(n, k, hidden)
    if judge.fixed:
        check_table_size(n)
        arena = Arena(n, k, hidden._replace(matrix=np.empty((n, n)), judge=FAITHFUL))
    table, cancelled = np.empty((runs, len(COLUMNS))), np.zeros(1, bool)
    shared = (arena, rng, hidden, merits(truth).copy(), table, cancelled)

    def interpreted(arena: Arena, rng: np.random.Generator) -> Standing:
        standing = np.array(function(arena, rng, **parameters), dtype=float)
        return standing if standing.ndim == 1 else np.empty(0)

    inputs = (tuple(parameters.values()), *shared)
    if is_compiled(function) and (loop := _compiled_loop(function, *map(numba.typeof, inputs))):
        try:  # compiled code never sees Ctrl-C, so it runs on a thread while this one waits
            in_background(partial(loop, function, *inputs)).result()
        finally:
            cancelled[0] = True
    else:
        getattr(_loop, "py_func", _loop)(interpreted, (), *shared)
    if winner_only:
        table[:, [COLUMNS.index("reported_rank"), COLUMNS.index("top_k")]] = np.nan
    return table


def is_compiled(function: Callable[..., Any]) -> bool:
    return hasattr(function, "py_func")


@cache
def _compiled_loop(function: Any, *types: Any) -> Any:
    """Type the algorithm by its signature alone, so that the loop is cached and frees the GIL."""
    arguments, arena, rng, *_ = types
    signature = function.get_call_template((arena, rng, *arguments), {})[0].cases
    standing = numba.float64[::1](arena, rng, *arguments)
    if standing not in signature:
        return None  # it returns another type, which only Python can convert
    loop: Any = _loop
    return loop.compile((numba.types.FunctionType(standing), *types))


@compiled
def _loop(
    algorithm: Callable[..., Standing],
    arguments: tuple[Any, ...],
    arena: Arena,
    rng: np.random.Generator,
    truth: Hidden,
    merit: Floats,
    table: Floats,
    cancelled: Flags,
) -> None:
    shuffled_merit = np.empty(arena.n)
    for run in range(len(table)):
        if cancelled[0]:
            return
        if truth.judge.fixed:
            draw_table(truth, rng, arena.hidden.matrix, merit)
        _reset(arena, rng, merit, shuffled_merit)
        standing = algorithm(arena, rng, *arguments)
        _score_run(arena, rng, standing, shuffled_merit, table[run])


@compiled(allocates=False)
def _reset(arena: Arena, rng: np.random.Generator, merit: Floats, shuffled_merit: Floats) -> None:
    hidden = arena.hidden
    shuffle(rng, hidden.identity, arena.n)
    for i in range(arena.n):
        shuffled_merit[i] = merit[hidden.identity[i]]
    for i in range(len(hidden.draws)):
        hidden.draws[i] = rng.random()
    hidden.spent[0] = 0


@compiled(allocates=False)
def _score_run(
    arena: Arena, rng: np.random.Generator, standing: Standing, merit: Floats, row: Floats
) -> None:
    if len(standing) != arena.n:
        raise ValueError("the algorithm must return one number for each item")
    for value in standing:
        if value != value:
            raise ValueError("the algorithm's standing holds a NaN")
    measure(rng, standing, merit, arena.k, row)
    row[-1] = arena.hidden.spent[0]
