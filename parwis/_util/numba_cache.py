"""A cache of compiled code whose entries are named by the code that they were compiled from.

Numba's own index goes stale when a helper in another file changes, and two workers that add to it
at once can point one signature at the other's code. Whole files under such names do neither.
"""

import hashlib
import pickle
import secrets
import sys
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, EnumType
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import numba
import numba.cpython.hashing  # defines symbols that cached code may need
import numpy as np
from numba.core.bytecode import FunctionIdentity
from numba.core.caching import FunctionCache
from numba.core.dispatcher import Dispatcher
from numba.core.runtime.nrt import rtsys
from numba.core.serialize import dumps

from parwis._util.atomic import replacing

_LIBRARIES = {"numba", "numpy", *sys.stdlib_module_names}

# Numba tells two versions of a function apart by a count, which another process may have used too.
FunctionIdentity._unique_ids = iter(lambda: secrets.randbits(48), None)  # type: ignore[assignment]


class ContentCache(FunctionCache):
    def __init__(self, dispatcher: Any) -> None:
        super().__init__(dispatcher.py_func)  # type: ignore[no-untyped-call]
        self._dispatcher = dispatcher

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba would load its whole compiler here, which takes longer than most jobs run.
        rtsys.initialize(target_context)
        with suppress(OSError, EOFError, pickle.PickleError):
            entry = pickle.loads(self._path(sig, target_context.codegen()).read_bytes())
            return self._impl.rebuild(target_context, entry)
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        if self._impl.check_cachable(data):
            with (
                suppress(OSError, pickle.PickleError),
                replacing(self._path(sig, data.codegen)) as scratch,
            ):
                scratch.write_bytes(dumps(self._impl.reduce(data)))

    def _path(self, signature: Any, codegen: Any) -> Path:
        config: Any = numba.config
        machine = codegen.magic_tuple(), numba.__version__, sys.version, config.BOUNDSCHECK
        contents = list(_contents((self._dispatcher, signature), (), set()))
        digest = hashlib.sha256(repr((machine, contents)).encode()).hexdigest()[:20]
        return Path(self.cache_path, f"{self._impl.filename_base}.{digest}.nbc")


def _contents(value: Any, names: tuple[str, ...], seen: set[Any]) -> Iterator[object]:
    """Yield the loaded code and constants that a value stands for, with all that these use."""
    parts: Any = ()
    if isinstance(value, Dispatcher):
        function = value.py_func
        yield function.__module__, function.__qualname__, value.targetoptions, value.locals
        if value not in seen:
            seen.add(value)
            names = _names_in(function.__code__)
            parts = [function.__code__, function.__defaults__]
            parts += [cell.cell_contents for cell in function.__closure__ or ()]
            parts += [function.__globals__.get(name) for name in names]
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names, value.co_varnames
        parts = value.co_consts
    elif isinstance(value, ModuleType):
        yield value.__name__
        if value.__name__.partition(".")[0] not in _LIBRARIES and (value, names) not in seen:
            seen.add((value, names))
            parts = [vars(value).get(name) for name in names]
    elif isinstance(value, numba.types.Type):
        yield value.name
        parts = [getattr(value, key, None) for key in ("types", "instance_class", "dispatcher")]
    elif isinstance(value, tuple | list | Enum):
        yield repr(value) if isinstance(value, Enum) else len(value)
        parts = [type(value), *(() if isinstance(value, Enum) else value)]
    elif isinstance(value, EnumType) or hasattr(value, "_field_defaults"):
        yield list(value) if isinstance(value, EnumType) else (value._fields, value._field_defaults)
    elif isinstance(value, np.ndarray | np.generic):
        yield value.dtype, value.shape, value.tobytes()
    elif getattr(value, "__module__", "builtins").partition(".")[0] in _LIBRARIES:
        yield pickle.dumps(value)
    else:
        raise pickle.PicklingError(f"an edit to {value!r} would go unseen, so nothing is cached")
    for part in parts:
        yield from _contents(part, names, seen)


def _names_in(code: CodeType) -> tuple[str, ...]:
    inner = [_names_in(constant) for constant in code.co_consts if isinstance(constant, CodeType)]
    return sum(inner, code.co_names)
