"""A clock that compiled code can read. Numba has none, so it calls Python's own, in C."""

import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload


def nanoseconds() -> int:
    return time.perf_counter_ns()


@overload(nanoseconds)
def _compiled_nanoseconds() -> Callable[[], int]:
    if sys.version_info < (3, 13):
        counter: Any = types.ExternalFunction("_PyTime_GetPerfCounter", types.int64())
        return lambda: counter()
    read = types.ExternalFunction("PyTime_PerfCounterRaw", types.intc(types.CPointer(types.int64)))

    def now() -> int:
        slot = np.empty(1, np.int64)
        read(slot.ctypes)
        return slot[0]

    return now
