"""Put a study's pairs to a `compare` function, one at a time or on a pool of workers."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from enum import Enum
from typing import TYPE_CHECKING, Any

import numpy as np
from tqdm import tqdm

from parwis._util.messages import quote
from parwis._util.validation import checked
from parwis.live.items import key_of
from parwis.parameters import Risk

if TYPE_CHECKING:
    from parwis.live.study import Study

Compare = Callable[[Any, Any], Any]


class _Tie(Enum):
    TIE = "tie"


TIE = _Tie.TIE
"""What `compare` returns when neither item is better."""


def judge(
    study: "Study", compare: Compare, workers: int, confidence: float | None, progress: bool
) -> None:
    """Ask until the budget is spent or the study is sure. A failure waits for the other calls."""
    stop = EarlyStop(study, confidence)
    hidden = None if progress else True  # to tqdm, None means: unless on a terminal
    with tqdm(
        total=study.budget, initial=study.spent, unit="pair", disable=hidden, delay=0.5
    ) as bar:

        def settle(pair: tuple[Any, Any]) -> None:
            try:
                _tell_verdict(study, *pair, compare(*pair))
            except BaseException:
                study.release(*pair)
                raise
            bar.update()

        if workers == 1:  # in the caller's thread, where a prompt or a GPU model expects to run
            while not stop.reached() and (pair := study.ask()):
                settle(pair)
            return
        running: set[Future[None]] = set()
        with ThreadPoolExecutor(workers) as pool:
            while True:
                while len(running) < workers and not stop.reached() and (pair := study.ask()):
                    running.add(pool.submit(settle, pair))
                if not running:
                    return
                finished, running = wait(running, return_when=FIRST_COMPLETED)
                for future in finished:
                    future.result()


def _tell_verdict(study: "Study", left: Any, right: Any, verdict: Any) -> None:
    if verdict is TIE:
        study.tell(left, right, tie=True)
        return
    for winner, loser in ((left, right), (right, left)):
        if not isinstance(verdict, bool | np.bool_ | None) and key_of(verdict) == key_of(winner):
            study.tell(winner, loser)
            return
    raise ValueError(
        f"compare({quote(left)}, {quote(right)}) returned {repr(verdict)[:80]}; "
        "it must return the better of the two items, or parwis.TIE"
    )


class EarlyStop:
    """A fit costs far more than an answer, so it looks only after every 5% more answers."""

    def __init__(self, study: "Study", confidence: float | None) -> None:
        self._study, self._sure = study, False
        self._confidence = checked(Risk | None, confidence, "confidence")
        self._settled = range(0)

    def reached(self) -> bool:
        if self._confidence is not None and (spent := self._study.spent) not in self._settled:
            result = self._study.result()
            chances = result.standing.get("p_top_k", result.standing["p_best"])
            self._sure = chances.iloc[: len(result.top)].min() >= self._confidence
            self._settled = range(spent, spent + 1 + spent // 20)
        return self._sure
