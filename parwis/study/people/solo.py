"""A person who judges alone: they stop when the result is good enough, and may ask for more."""

import math
from collections import Counter

from parwis.study.people.participant import Participant
from parwis.study.result import result_of, snapshot_of
from parwis.study.running.live_study import LiveStudy
from parwis.study.running.stopping import StoppingRule
from parwis.study.status import Status
from parwis.study.storage.actions import Round
from parwis.study.storage.answers import Question, Shown
from parwis.study.storage.items import Key

SECOND_LOOK = 5
"""An item that deserves another look meets this many of the best that it has not met."""


class SoloParticipant(Participant):
    def __init__(self, study: LiveStudy, confidence: float | None) -> None:
        super().__init__(study, name=None)
        self._stop = StoppingRule(study, confidence, judge=None)
        self._has_confidence = confidence is not None

    def lacks_budget_for_a_proof(self) -> bool:
        with self._history.reading() as history:
            return history.has_one_fixed_judge and self._why_idle() is Status.BUDGET_SPENT

    def compare_more(self, item: Key | None = None) -> None:
        """Begin a round of new questions: one for each item, or a few about this one."""
        with self._history.reading() as history:
            first = [] if item is None else self._unmet(history.items.number(item))
            size = history.in_running if item is None else len(first)
            with history.changing():
                history.add_round(size, first, past_proof=self._is_proven())
            if not self.turn().items:
                self.undo()
                subject = "everything" if item is None else "it"
                raise ValueError(f"{subject} has been compared already")

    def _ask(self) -> Question | None:
        if extra := self._open_round():
            return self._study.ask(None, fresh=True, first=extra.first) or self._least_asked()
        return None if self._stop.reason() else self._study.ask(None)

    def _why_idle(self) -> Status:
        return self._stop.reason() or self._study.why_idle(None)

    def _done(self) -> int:
        return self._history.spent

    def left(self) -> int:
        with self._history.reading() as history:
            most, verdict = history.budget - history.spent, self._study.verdict()
            if verdict and verdict.needs is not None:
                most = min(most, verdict.needs)
            elif (extra := self._open_round()) and self._stop.reason():
                most = extra.until - history.spent
            return history.questions_left(None, most)

    def _may_end_sooner(self) -> bool:
        spec = self._history.spec
        is_of_unknown_length = spec.can_prove or (spec.learner == "knockout" and spec.places > 1)
        return is_of_unknown_length or self._has_confidence

    def _make_room_for_a_change(self) -> None:
        history, verdict = self._history, self._study.verdict()
        is_decided = verdict and verdict.status is not Status.OPEN
        if is_decided or (history.spec.can_prove and history.spent >= history.budget):
            to_meet_all = math.ceil((history.in_running - 1) / (history.group - 1))
            history.raise_budget(history.spent + to_meet_all)

    def _open_round(self) -> Round | None:
        history = self._history
        last = history.rounds[-1] if history.rounds else None
        is_open = last and history.spent < last.until and (last.past_proof or not self._is_proven())
        return last if is_open else None

    def _is_proven(self) -> bool:
        verdict = self._study.verdict()
        return verdict is not None and verdict.status is Status.PROVEN

    def _unmet(self, item: int) -> list[Shown]:
        history, others = self._history, self._history.group - 1
        standing = result_of(snapshot_of(self._study)).standing
        rivals = [rival for rival in map(history.items.number, standing.index) if rival != item]
        starts = range(0, len(rivals) - others + 1, others)
        questions = [Question((item, *rivals[start : start + others])) for start in starts]
        return [q.items for q in questions if history.may_ask(q, fresh=True)][:SECOND_LOOK]

    def _least_asked(self) -> Question | None:
        """Once no question is new, a study with repeats goes round them all."""
        counts = Counter(answer.question.unordered.items for answer in self._history.answers)
        return self._study.ask(None, first=[items for items, _ in reversed(counts.most_common())])
