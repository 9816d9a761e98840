"""The one decorator that compiles with numba and caches the result on disk."""

import hashlib
import inspect
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, overload

import numba
from numba.core.caching import FunctionCache
from numba.core.serialize import dumps

from parwis.files import replacing, source_digest

Function = TypeVar("Function", bound=Callable[..., Any])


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
    # With no folder to write to, or no source file, the function is compiled in each process.
    with suppress(RuntimeError, OSError):
        cache: Any = FunctionCache(function)
        cache._cache_file = _Entries(Path(cache.cache_path), function)
        dispatcher._cache = cache
    return dispatcher


class _Entries:
    """Cache entries named by their content's sources, in place of numba's index file.

    The index goes stale when a helper in another file changes, and two workers that add to it at
    once can point one signature at the other's code. Whole files under such names do neither.
    """

    def __init__(self, folder: Path, function: Callable[..., Any]) -> None:
        self._folder = folder
        self._name = f"{function.__module__}.{function.__name__}"
        self._sources = source_digest(Path(inspect.getfile(function)))

    def _path(self, key: Any) -> Path:
        signature, machine, _ = key
        identity = repr((signature, machine, self._sources, numba.__version__, sys.version))
        return (
            self._folder / f"{self._name}.{hashlib.sha256(identity.encode()).hexdigest()[:20]}.nbc"
        )

    def load(self, key: Any) -> Any:
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            return pickle.loads(self._path(key).read_bytes())
        return None

    def save(self, key: Any, entry: Any) -> None:
        with suppress(OSError), replacing(self._path(key)) as scratch:
            scratch.write_bytes(dumps(entry))
