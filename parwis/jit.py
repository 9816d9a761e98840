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
import numba.cpython.hashing  # defines symbols that cached code may need; see load_overload
from numba.core.caching import FunctionCache
from numba.core.runtime.nrt import rtsys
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
    # So is a closure, whose source does not say which values it has captured.
    with suppress(RuntimeError, OSError):
        if not function.__closure__:
            dispatcher._cache = _Cache(function)
    return dispatcher


class _Cache(FunctionCache):
    """Cache entries named by their content's sources, in place of numba's index file.

    The index goes stale when a helper in another file changes, and two workers that add to it at
    once can point one signature at the other's code. Whole files under such names do neither.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)  # type: ignore[no-untyped-call]
        self._stem = f"{function.__module__}.{function.__name__}.{function.__code__.co_firstlineno}"
        self._sources = source_digest(Path(inspect.getfile(function)))

    def _path(self, signature: Any, codegen: Any) -> Path:
        machine = codegen.magic_tuple()
        identity = repr((signature, machine, self._sources, numba.__version__, sys.version))
        digest = hashlib.sha256(identity.encode()).hexdigest()[:20]
        return Path(self.cache_path, f"{self._stem}.{digest}.nbc")

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba would load its whole compiler here, which takes longer than most jobs run.
        rtsys.initialize(target_context)
        with suppress(OSError, EOFError, pickle.UnpicklingError):
            entry = pickle.loads(self._path(sig, target_context.codegen()).read_bytes())
            return self._impl.rebuild(target_context, entry)
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        if self._impl.check_cachable(data):
            with suppress(OSError), replacing(self._path(sig, data.codegen)) as scratch:
                scratch.write_bytes(dumps(self._impl.reduce(data)))
