"""The one decorator that compiles with numba and caches the result on disk."""

import gc
import inspect
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache, partial
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar, overload
from weakref import WeakSet

import numba
import platformdirs
from numba.core import event

from parwis._util.digest import source_digest
from parwis._util.progress import progress

TRIED_NUMBAS = ("0.68",)
"""Our cache builds on numba's internals. Other releases get its own, which is slower."""

_COMPILED_FOLDERS = ("parwis.learners.", "parwis.model.")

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
            if gc.isenabled():  # collecting would take a tenth of the time
                gc.disable()
                self._open[0].callback(gc.enable)

    def on_end(self, event: Any) -> None:
        self._open.pop().close()


_compiling = _CompilingShown()
event.register("numba:compile", _compiling)


@overload
def compiled(function: Function) -> Function: ...
@overload
def compiled(*, allocates: bool, inline: bool = True) -> Callable[[Function], Function]: ...
def compiled(function: Any = None, *, allocates: bool = True, inline: bool = True) -> Any:
    """Compile a function with numba on its first use, and cache it on disk.

    Parameters
    ----------
    function : callable
        It may use only what numba can compile.
    allocates : bool
        False promises that it creates no array. It then skips reference counting, which can cost
        more than a whole comparison.
    inline : bool
        With ``allocates=False``, whether to inline it in its callers.

    Examples
    --------
    >>> parwis.jit.compiled(lambda x: 2 * x)(21)
    42
    """
    if function is None:
        return partial(compiled, allocates=allocates, inline=inline)
    options: dict[str, Any] = {"_nrt": allocates, "forceinline": inline and not allocates}
    options |= {"fastmath": {"contract"}, "no_cfunc_wrapper": not allocates}
    options["boundscheck"] = not str(function.__module__).startswith("parwis.")  # for plug-ins
    dispatcher: Any = numba.njit(nogil=True, error_model="numpy", **options)(function)
    if dispatcher is function:  # NUMBA_DISABLE_JIT is set
        return function
    is_tried = ".".join(numba.__version__.split(".")[:2]) in TRIED_NUMBAS
    _compiling.ours.add(dispatcher)
    with suppress(RuntimeError, OSError):  # no source file, or no folder to write to
        if is_tried:
            from parwis._util.numba_cache import ContentCache

            dispatcher._cache = ContentCache(dispatcher)
        elif not function.__closure__:
            _enable_stock_cache(dispatcher, Path(inspect.getfile(function)))
    return dispatcher


@cache
def uncompiled(module: ModuleType) -> Any:
    """Give a twin of one of our modules, in which compiled functions are plain Python."""
    return _twin_of(module, twins={})


def _twin_of(value: Any, twins: dict[ModuleType, ModuleType]) -> Any:
    """The twin of a function has the same code, but finds twins under its global names."""
    if isinstance(value, ModuleType) and value.__name__.startswith("parwis."):
        if value not in twins:
            twins[value] = twin = ModuleType(value.__name__)
            vars(twin).update({name: _twin_of(part, twins) for name, part in vars(value).items()})
        return twins[value]
    function = getattr(value, "py_func", value)
    if isinstance(function, FunctionType) and function.__module__.startswith(_COMPILED_FOLDERS):
        names = vars(_twin_of(sys.modules[function.__module__], twins))
        return FunctionType(
            function.__code__, names, None, function.__defaults__, function.__closure__
        )
    return value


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
