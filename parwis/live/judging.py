"""Keep a judge busy with a study's questions, alone or on several workers, until it may stop."""

import threading
from concurrent.futures import wait

from tqdm import tqdm

from parwis._util.messages import show_warning
from parwis._util.threads import in_background
from parwis._util.validation import checked
from parwis.live.calls import Caller
from parwis.live.desk import Desk
from parwis.live.history import Question
from parwis.live.result import result_of, snapshot_of
from parwis.parameters import Risk


class EarlyStop:
    """At a proof or the end of a knock-out, or once the result is sure enough."""

    def __init__(self, desk: Desk, confidence: float | None, judge: str | None = None) -> None:
        self._desk, self._judge, self._sure = desk, judge, False
        self._confidence = checked(Risk | None, confidence, "confidence")
        self._settled = range(0)

    def reached(self) -> bool:
        with self._desk.history.reading() as history:
            if self._desk.proof() is not None or self._desk.knockout() is not None:
                return self._judge in history.ledger.judges  # another judge starts afresh
            # A fit costs far more than an answer, so it is made only after every 5% more answers.
            if self._confidence is not None and (spent := history.spent) not in self._settled:
                result = result_of(snapshot_of(self._desk))
                chances = result.standing.get("p_top_k", result.standing["p_best"])
                self._sure = chances.iloc[: len(result.top)].min() >= self._confidence
                self._settled = range(spent, spent + 1 + spent // 20)
            return self._sure


def keep_asking(
    caller: Caller, judge: str | None, workers: int, confidence: float | None, progress: bool
) -> None:
    """A failure or Ctrl-C ends the asking, and waits for the calls under way: they are paid for."""
    desk, history = caller.desk, caller.desk.history
    stop, halted = EarlyStop(desk, confidence, judge), threading.Event()

    def next_question() -> Question | None:
        with history.reading():
            bar.update(history.spent - bar.n)
            if halted.is_set() or stop.reached():
                return None
            return desk.ask(judge, cost=2 if caller.both_orders else 1)

    def work() -> None:
        try:
            while question := next_question():
                caller.settle(question)
        except BaseException:
            halted.set()
            raise

    hidden = None if progress else True  # to tqdm, None means: unless on a terminal
    with history.reading():
        bar = tqdm(total=history.budget, initial=history.spent, disable=hidden, delay=0.5)
    with bar:
        if workers == 1:  # in the caller's thread, where a prompt or a GPU model expects to run
            return work()
        running = [in_background(work) for _ in range(min(workers, history.budget))]
        try:
            wait(running)
        except KeyboardInterrupt:
            halted.set()
            show_warning("waiting for the calls under way; Ctrl-C again gives them up")
            wait(running)
            raise
        for worker in running:
            worker.result()
