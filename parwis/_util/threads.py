"""Threads of our own, and those of the linear algebra."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache
from typing import Any

from threadpoolctl import ThreadpoolController

_limiting = threading.RLock()  # the limit is the whole process's


def in_background(work: Callable[[], Any]) -> Future[Any]:
    """The thread cannot keep the process alive, as a pool's threads would."""
    done: Future[Any] = Future()

    def run() -> None:
        try:
            done.set_result(work())
        except BaseException as error:
            done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return done


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """On small matrices more threads gain nothing, and stall if the cores are busy."""
    with _limiting, _libraries().limit(limits=1, user_api="blas"):
        yield


@cache
def _libraries() -> Any:
    """Finding them takes longer than a fit."""
    return ThreadpoolController()
