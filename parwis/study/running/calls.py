"""Call a user's function, plain or async, with a time limit and further tries."""

import asyncio
import inspect
import os
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any

from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception,
    stop_after_attempt,
    wait_exponential,
    wait_random,
)

from parwis._util.threads import in_background, wait_for_any

PAUSE = wait_exponential(multiplier=0.25, exp_base=3, max=60) + wait_random(0, 0.25)
"""Five of these outlast a rate limit of half a minute."""
LONGEST_PAUSE = 600
"""Seconds, whatever a server asks for."""
PASSING_REFUSALS = (408, 409, 425, 429)
"""The HTTP statuses from 400 to 499 that may be gone at the next try."""

_nesting = ContextVar("nesting", default=0)


class Halted(Exception):
    """The run is ending, so no new call may start."""


@dataclass(frozen=True)
class Caller:
    function: Callable[..., Any]
    retries: int
    timeout: float | None
    halted: threading.Event

    def __call__(self, *arguments: Any) -> Any:
        if not self.retries:
            return self._once(arguments)
        retrying = Retrying(
            stop=stop_after_attempt(1 + self.retries),
            retry=retry_if_exception(may_pass),
            wait=_pause,
            sleep=self._sleep,
            reraise=True,
        )
        return retrying(self._once, arguments)

    def _sleep(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while not self.halted.is_set() and (left := until - time.monotonic()) > 0:
            time.sleep(min(left, 0.1))

    def _once(self, arguments: tuple[Any, ...]) -> Any:
        if self.halted.is_set():
            raise Halted
        began = time.monotonic()
        if self.timeout is None:
            reply = self.function(*arguments)
        else:  # a thread cannot be stopped, only left behind
            reply = self._result(in_background(lambda: self.function(*arguments)), began)
        if not inspect.isawaitable(reply):
            return reply
        loop = _event_loop(os.getpid(), _nesting.get())
        task = asyncio.run_coroutine_threadsafe(_outcome_of(reply), loop)
        try:
            reply, error = self._result(task, began)
        finally:
            task.cancel()
        if error:
            raise error
        return reply

    def _result(self, call: Future[Any], began: float) -> Any:
        if not wait_for_any([call], until=began + self.timeout if self.timeout else None):
            raise TimeoutError(f"compare took longer than timeout={self.timeout:g} seconds")
        return call.result()


def may_pass(error: BaseException) -> bool:
    """Say whether another try could help. It cannot with a wrong key, or a bad request."""
    if isinstance(error, Halted) or not isinstance(error, Exception):
        return False
    # As the errors of openai, anthropic, httpx, requests, aiohttp and urllib hold it.
    holders = error, getattr(error, "response", None)
    statuses = [
        getattr(holder, key, None) for holder in holders for key in ("status_code", "status")
    ]
    status = next((status for status in statuses if isinstance(status, int)), 0)
    return not 400 <= status < 500 or status in PASSING_REFUSALS


def _pause(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    return min(LONGEST_PAUSE, PAUSE(state) + _retry_after(error))


def _retry_after(error: BaseException | None) -> float:
    """Read the header Retry-After, which holds seconds or a date (RFC 9110)."""
    for holder in (getattr(error, "response", None), error):
        with suppress(AttributeError, TypeError, ValueError, KeyError):
            headers = {key.lower(): str(value) for key, value in holder.headers.items()}  # type: ignore[union-attr]
            with suppress(ValueError):
                return max(0.0, float(headers["retry-after"]))
            return max(0.0, parsedate_to_datetime(headers["retry-after"]).timestamp() - time.time())
    return 0.0


@cache
def _event_loop(process: int, nesting: int) -> asyncio.AbstractEventLoop:
    """All runs share one, as a client may be tied to it. A run inside a call needs another."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


async def _outcome_of(reply: Awaitable[Any]) -> tuple[Any, BaseException | None]:
    """Give the reply or the error. Two kinds of error would otherwise end the loop."""
    _nesting.set(_nesting.get() + 1)
    try:
        return await reply, None
    except (KeyboardInterrupt, SystemExit) as error:
        return None, error
