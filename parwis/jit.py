"""The one decorator that compiles with numba and caches the result on disk."""

import inspect
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, overload
from weakref import WeakSet

import numba
import platformdirs
from numba.core import event

from parwis._util.digest import source_digest
from parwis._util.progress import progress

TRIED_NUMBAS = ("0.68",)
"""Our cache builds on numba's internals, so any other release gets numba's stock cache."""

Function = TypeVar("Function", bound=Callable[..., Any])


class _CompilingShown(event.Listener):
    """Numba compiles under one lock, and a function's helpers within the function."""

    def __init__(self) -> None:
        self.ours: WeakSet[Any] = WeakSet()
        self._open: list[ExitStack] = []

    def on_start(self, event: Any) -> None:
        self._open.append(ExitStack())
        if len(self._open) == 1 and event.data["dispatcher"] in self.ours:
            self._open[0].enter_context(progress("compiling, this once"))

    def on_end(self, event: Any) -> None:
        self._open.pop().close()


_compiling = _CompilingShown()
event.register("numba:compile", _compiling)


@overload
def compiled(function: Function) -> Function: ...
@overload
def compiled(*, allocates: bool, inline: bool = True) -> Callable[[Function], Function]: ...
def compiled(function: Any = None, *, allocates: bool = True, inline: bool = True) -> Any:
    """Compile a function on first use, and cache it wherever a cache can be written.

    `allocates=False` promises that it creates no array. It then skips reference counting and,
    unless `inline=False`, is inlined: either of those costs more than a whole comparison.
    """
    if function is None:
        return partial(compiled, allocates=allocates, inline=inline)
    options: dict[str, Any] = {"_nrt": allocates, "forceinline": inline and not allocates}
    options |= {"fastmath": {"contract"}, "no_cfunc_wrapper": not allocates}
    dispatcher: Any = numba.njit(nogil=True, error_model="numpy", **options)(function)
    if dispatcher is function:  # NUMBA_DISABLE_JIT is set
        return function
    _compiling.ours.add(dispatcher)
    with suppress(RuntimeError, OSError):  # no source file, or no folder to write to
        if ".".join(numba.__version__.split(".")[:2]) in TRIED_NUMBAS:
            from parwis._util.numba_cache import ContentCache

            dispatcher._cache = ContentCache(dispatcher)
        elif not function.__closure__:
            _enable_stock_cache(dispatcher, Path(inspect.getfile(function)))
    return dispatcher


def _enable_stock_cache(dispatcher: Any, source: Path) -> None:
    """It watches only the function's own file, so each state of its imports gets a new folder."""
    config: Any = numba.config
    usual = config.CACHE_DIR
    folder = usual or platformdirs.user_cache_dir("parwis")
    config.CACHE_DIR = str(Path(folder, source_digest(source)))
    try:
        dispatcher.enable_caching()
    finally:
        config.CACHE_DIR = usual
