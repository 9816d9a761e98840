"""Keep a judge busy with a study's questions, alone or on several workers, until it may stop."""

import threading
from concurrent.futures import wait

from tqdm import tqdm

from parwis._util.messages import show_warning
from parwis._util.threads import in_background
from parwis.live.calls import Caller
from parwis.live.history import Question
from parwis.live.stopping import EarlyStop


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
