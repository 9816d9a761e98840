"""One person's place at a study: the question on show, and what may be done about it."""

import time
from collections import Counter
from typing import Any

from parwis.live.history import Answer, Question
from parwis.live.stopping import EarlyStop
from parwis.ui.picker import Picker

SECOND_LOOK = 5
"""An item that deserves another look meets this many of the best that it has not met."""


class Seat:
    def __init__(self, picker: Picker, judge: str | None) -> None:
        self.picker, self.judge, self._desk = picker, judge, picker.desk
        self._open: Question | None = None
        self._opened_at = 0.0
        if picker.history.cases:
            raise ValueError(
                f"{picker.path} is a study with cases, which only Python can go on with"
            )

    @property
    def answers(self) -> list[Answer]:
        """Those that this person gave here, and so can take back."""
        with self._desk.history.reading() as history:
            return [answer for answer in history.ledger.judges.get(self.judge, ()) if answer.number]

    def question(self) -> Question | None:
        """It stays until it is answered. None if there is nothing to ask just now."""
        with self._desk.history.reading():
            if self._open and not (self._desk.is_out(self._open) and self.may_answer(self._open)):
                self.give_back()
            if self._open is None:
                self._show(self._ask())
            return self._open

    def may_answer(self, question: Question) -> bool:
        with self._desk.history.reading() as history:
            has_room = self._desk.is_out(question) or history.spent < history.budget
            is_skipped = question.unordered in history.skipped
            return has_room and not is_skipped and not history.withdrawn & set(question.items)

    def answer(self, question: Question, best: tuple[int, ...]) -> None:
        """The question may be one that was shown before a restart, or has gone back to the pool."""
        with self._desk.history.reading():
            was_asked = self._desk.is_out(question)
            self._desk.record(Answer(question, best, ordered=True, cost=1), was_asked=was_asked)
            self.give_back()

    def skip(self, question: Question) -> None:
        with self._desk.history.reading():
            self._desk.skip(question)
            self.give_back()

    def can_undo(self) -> bool:
        return bool(self.answers)

    def undo(self) -> None:
        """The question comes back as it was shown."""
        with self._desk.history.reading():
            if answers := self.answers:
                self.give_back()
                self._desk.history.undo(lambda answer: answer.number == answers[-1].number)
                self._desk.hand_out(answers[-1].question)
                self._show(answers[-1].question)

    def give_back(self, unless_newer_than: float = 0.0) -> None:
        """Return the open question to the pool."""
        if self._open and time.monotonic() - self._opened_at >= unless_newer_than:
            self._desk.take_back(self._open)
            self._open = None

    def _show(self, question: Question | None) -> None:
        self._open, self._opened_at = question, time.monotonic()

    def _ask(self) -> Question | None:
        raise NotImplementedError


class SoloSeat(Seat):
    """Alone, a person stops at a proof or when sure enough, and may then ask for another round."""

    def __init__(self, picker: Picker, confidence: float | None) -> None:
        super().__init__(picker, None)
        self._stop = EarlyStop(self._desk, confidence)

    @property
    def _rounds(self) -> list[dict[str, Any]]:
        """Kept in the study, so that a restart goes on with them."""
        with self._desk.history.reading() as history:
            return list(history.notes.get("rounds", ()))

    def lacks_budget_for_a_proof(self) -> bool:
        study, history = self.picker.study, self._desk.history
        is_spent = study.spent >= study.budget
        return is_spent and history.has_one_fixed_judge and self._desk.proof() is None

    def compare_more(self, item: int | None = None) -> None:
        """Ask new pairs: one for each item, or a few about this one."""
        study, history = self.picker.study, self._desk.history
        pairs = [] if item is None else self._unmet(item)
        size = len(pairs) if item is not None else int(history.active.sum())
        before = {"spent": study.spent, "budget": study.budget}
        until = study.spent + size
        more = {"until": until, "pairs": pairs, "is_proven": self._desk.proof() is not None}
        history.note(rounds=[*self._rounds, before | more])
        if until > study.budget:
            study.extend(until - study.budget)
        if self.question() is None:
            self.undo()
            raise ValueError(f"{'everything' if item is None else 'it'} has been compared already")

    def can_undo(self) -> bool:
        return self._round_has_just_begun() or super().can_undo()

    def undo(self) -> None:
        if not self._round_has_just_begun():
            return super().undo()
        *earlier, last = self._rounds
        self.give_back()
        with self._desk.history.changing() as history:
            history.journal.append("budget", last["budget"])
            history.journal.append("note", {"rounds": earlier})

    def _round_has_just_begun(self) -> bool:
        return any(last["spent"] == self.picker.study.spent for last in self._rounds[-1:])

    def _unmet(self, item: int) -> list[tuple[int, ...]]:
        history, others = self._desk.history, self._desk.history.group - 1
        standing = map(history.items.number, self.picker.study.result().standing.index)
        rivals = [rival for rival in standing if rival != item]
        starts = range(0, len(rivals) - others + 1, others)
        questions = (Question((item, *rivals[i : i + others])).unordered for i in starts)
        met = history.ledger.verdicts.keys() | history.skipped
        return [question.items for question in questions if question not in met][:SECOND_LOOK]

    def _least_asked(self) -> Question | None:
        """Once no pair is new, a study with repeats goes round them all."""
        history = self._desk.history
        counts = Counter(answer.question.unordered.items for answer in history.answers)
        pairs = [
            pair for pair, _ in counts.most_common()[::-1] if not history.withdrawn & set(pair)
        ]
        return self._desk.ask(None, first=pairs) if history.header["repeats"] else None

    def _ask(self) -> Question | None:
        history = self._desk.history
        for last in self._rounds[-1:]:
            if history.spent < last["until"] and (last["is_proven"] or self._desk.proof() is None):
                pairs = [tuple(pair) for pair in last["pairs"] if not history.withdrawn & set(pair)]
                return self._desk.ask(None, fresh=True, first=pairs) or self._least_asked()
        return None if self._stop.reached() else self._desk.ask(None)
