"""Hand out a study's questions, and take back their answers. Items and cases are numbers here."""

from collections import Counter
from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

import numpy as np

from parwis._util.arrays import Floats
from parwis._util.replay import Follower
from parwis._util.streams import random_stream
from parwis.learners.tally import Tally, add_to_tally, is_proven, new_tally, proven_order
from parwis.live.history import Answer, History, Question
from parwis.live.knockout import KnockoutSelector
from parwis.live.selector import ClassSelector, LearnerSelector

FIRST_WAIT = 16
"""A released pair waits for this many answers, and twice as many each time. A proof may need it."""

Shown = tuple[int, ...]
Selector = LearnerSelector | KnockoutSelector | ClassSelector


class Wait(NamedTuple):
    until: int  # answers
    length: int


class Desk:
    """What is out or was released is known to this process only."""

    def __init__(self, history: History, own_class: type | None = None) -> None:
        self.history = history
        start: Callable[[], Selector] = partial(LearnerSelector, history)
        copy: Any = LearnerSelector.copy
        if history.is_knockout:
            start, copy = partial(KnockoutSelector, history), None
        elif history.header.get("learner") == "class":  # which may hold anything
            start, copy = partial(ClassSelector, history, own_class), None
        spacing = history.copy_spacing
        self._selector = Follower(history, start, self._teach, copy, spacing)
        self._tally = Follower(history, self._new_tally, _tally_answer, deepcopy, spacing)
        self._out: list[tuple[Question, int]] = []  # each with its cost
        self._waits: dict[tuple[int, ...], Wait] = {}

    def ask(
        self, judge: str | None, cost: int = 1, *, fresh: bool = False, first: Iterable[Shown] = ()
    ) -> Question | None:
        """With `fresh`, no question is repeated. The pairs in `first` go before the learner's."""
        with self.history.reading() as history:
            left = history.budget - history.spent - sum(price for _, price in self._out)
            if left < cost:
                return None
            rng = random_stream(history.header["seed"], len(history.answers), len(self._out))
            if (question := self._choose(judge, left, rng, fresh, first)) is None:
                return None
            if len(question.items) > 2:
                question = question._replace(items=tuple(rng.permutation(question.items).tolist()))
            elif rng.random() >= 0.5:  # sides are drawn, so that a pull to one side can be measured
                question = question._replace(items=question.items[::-1])
            self._out.append((question, cost))
            return question

    def hand_out(self, question: Question) -> None:
        """Ask this question once more, after its answer was taken back."""
        self._out.append((question, 1))

    def is_out(self, question: Question) -> bool:
        return any(out == question for out, _ in self._out)

    def find(self, told: Question) -> Question | None:
        """The question out that is meant. A case or a judge that is not named may be any."""
        fitting = [
            question
            for question, _ in self._out
            if set(question.items) == set(told.items)
            if told.case in (None, question.case) and told.judge in (None, question.judge)
        ]
        if len({question.case for question in fitting}) > 1:
            raise ValueError("this pair is out on several cases; say which, with case=")
        return min(fitting, key=lambda question: question.judge != told.judge, default=None)

    def record(self, answer: Answer, *, was_asked: bool) -> None:
        with self.history.journal.lock:
            with self.history.changing() as history:
                if (total := history.spent + answer.cost) > history.budget:
                    if not was_asked:
                        raise ValueError(f"the budget of {history.budget} is spent; extend() it")
                    # Another answer took the place of this one, which has been paid for too.
                    history.journal.append("budget", total)
                history.append_answer(answer)
            self.take_back(answer.question)

    def skip(self, question: Question) -> None:
        with self.history.journal.lock:
            with self.history.changing() as history:
                history.journal.append("skip", question._asdict())
            self.take_back(question)

    def release(self, question: Question) -> None:
        with self.history.reading() as history:
            if self.take_back(question):
                last = self._waits.get(pair := question.unordered.items)
                length = 2 * last.length if last else FIRST_WAIT
                self._waits[pair] = Wait(len(history.answers) + length, length)

    def take_back(self, question: Question) -> bool:
        out = next((out for out in self._out if out[0] == question), None)
        if out:
            self._out.remove(out)
        return out is not None

    def undo(self, judge: str | None) -> None:
        """The questions still out followed from the answer, so they are taken back too."""
        with self.history.journal.lock:
            self.history.undo(lambda answer: judge in (None, answer.question.judge))
            self._out = [out for out in self._out if judge not in (None, out[0].judge)]

    def proof(self) -> Floats | None:
        """If the winners are proven, a number for each item that is highest for them."""
        with self.history.reading() as history:
            if not history.has_one_fixed_judge:
                return None
            tally = self._tally.learner()
            return proven_order(tally) if is_proven(tally, history.header["k"]) else None

    def knockout(self) -> Floats | None:
        """If one judge's groups have decided the top, a number for each item, highest for those."""
        with self.history.reading() as history:
            judges = history.ledger.judges.keys() - history.aside
            selector = self._selector.learner() if history.is_knockout else None
            if not isinstance(selector, KnockoutSelector) or len(judges) != 1:
                return None
            levels = selector.levels(judges.pop())[0]
            return levels if (levels > 0).sum() >= history.header["k"] else None

    def _teach(self, selector: Selector, answer: Answer) -> None:
        if answer.question.judge not in self.history.aside:
            selector.observe(answer)

    def _choose(
        self,
        judge: str | None,
        left: int,
        rng: np.random.Generator,
        fresh: bool,
        first: Iterable[Shown],
    ) -> Question | None:
        """The learner's first choice that may be asked. A pair that is waiting comes last."""
        history, out = self.history, [question for question, _ in self._out]
        only_once = (
            fresh or bool(history.cases) or judge is not None or not history.header["repeats"]
        )
        answered, pending = history.ledger.verdicts, {question.unordered for question in out}

        def is_open(question: Question) -> bool:
            is_repeat = question in answered or question in pending
            return question not in history.skipped and not (only_once and is_repeat)

        cases, postponed = self._cases_by_use(rng), []
        chosen = self._selector.learner().questions(rng, left, [q.items for q in out], judge)
        for pair in chain(first, chosen):
            on_each_case = (Question(pair, case, judge).unordered for case in cases)
            if question := next(filter(is_open, on_each_case), None):
                wait = self._waits.get(question.items)
                if wait is None or wait.until <= len(history.answers):
                    return question._replace(items=pair)
                postponed.append((wait.until, question._replace(items=pair)))
        return min(postponed)[1] if postponed else None

    def _cases_by_use(self, rng: np.random.Generator) -> list[int | None]:
        if not (count := len(self.history.cases)):
            return [None]
        uses = self.history.ledger.case_uses + Counter(question.case for question, _ in self._out)
        return sorted(rng.permutation(count).tolist(), key=uses.__getitem__)

    def _new_tally(self) -> Tally:
        return new_tally(self.history.active, self.history.most_answers)


def _tally_answer(tally: Tally, answer: Answer) -> None:
    add_to_tally(tally, answer.winner, answer.loser, answer.outcome)
