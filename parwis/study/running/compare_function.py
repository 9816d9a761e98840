"""Put one question to a `compare` function, and file what it says."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from parwis._util.messages import quote
from parwis.study.running.calls import Caller, Halted
from parwis.study.running.live_study import LiveStudy
from parwis.study.storage.answers import Answer, Question, Shown
from parwis.study.storage.items import key_of

Compare = Callable[..., Any]


class _Reply(Enum):
    TIE = "tie"
    SKIP = "skip"


TIE = _Reply.TIE
"""What `compare` returns when neither item is better."""
SKIP = _Reply.SKIP
"""What `compare` returns when it cannot answer. That is free, and final for the question."""


def check_compare(compare: Compare) -> None:
    if not callable(compare):
        raise ValueError(f"compare={compare!r:.80} must be a function")


@dataclass(frozen=True)
class CompareFunction:
    study: LiveStudy
    call: Caller
    both_orders: bool

    @property
    def cost(self) -> int:
        return 2 if self.both_orders else 1

    def settle(self, question: Question) -> bool:
        """Give True for an answer, and False for a skip."""
        try:
            best = self._best(question)
        except BaseException:
            self.study.release(question)
            raise
        if not best:
            self.study.skip(question, asked=question)
            return False
        answer = Answer(question, best, ordered=True, is_half=self.both_orders)
        try:
            if answer.is_half:
                answer = self._in_both_orders(answer)
        finally:  # the first order is paid for, whatever became of the second
            self.study.record(answer, asked=question)
        return True

    def complete(self, half: Answer) -> None:
        """Ask the second order of an answer whose run ended between the two."""
        whole = self._in_both_orders(half)
        with self.study.history.changing() as history:
            if half in history.answers:  # unless another process was quicker
                history.undo(half)
                history.add_answer(whole)

    def _in_both_orders(self, half: Answer) -> Answer:
        question, alone = half.question, half._replace(is_half=False)
        again = self._best(question._replace(items=question.items[::-1]))
        if not again:
            return alone
        agreed = half.best if again == half.best else question.items
        return alone._replace(best=agreed, ordered=False, cost=2)

    def _best(self, question: Question) -> Shown:
        """Give the winner; both items for a tie; none for a skip."""
        shown = self.study.history.shown(question)
        try:
            reply = self.call(*shown)
        except Exception as error:
            self.call.halted.set()
            if not isinstance(error, Halted):
                error.add_note(
                    f"{_spelt(shown)} failed; if it always will, have it return parwis.SKIP"
                )
            raise
        is_pair = len(question.items) == 2
        if (reply is TIE and is_pair) or reply is SKIP:
            return question.items if reply is TIE else ()
        for number, item in zip(question.items, shown, strict=False):  # any case comes last
            is_flag = isinstance(reply, bool | np.bool_ | None)
            if reply is item or (not is_flag and key_of(reply) == key_of(item)):
                return (number,)
        wanted = "the better of the two items, parwis.TIE" if is_pair else "the best of the items,"
        raise ValueError(
            f"{_spelt(shown)} returned {repr(reply)[:80]}; it must return {wanted} or parwis.SKIP"
        )


def _spelt(arguments: tuple[Any, ...]) -> str:
    return f"compare({', '.join(map(quote, arguments))})"
