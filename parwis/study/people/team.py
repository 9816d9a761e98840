"""Several named judges at one study, and the rules that their organiser sets."""

import math
from collections.abc import Collection

from parwis.study.people.participant import Participant
from parwis.study.running.live_study import LiveStudy
from parwis.study.status import Status
from parwis.study.storage.events import Question

PATIENCE = 180.0
"""Seconds after which an open pair goes back to the pool. A late answer counts if it fits."""
FEWEST_JUDGES = 3
"""By default it takes this many to spend the budget."""


class Team:
    def __init__(self, study: LiveStudy) -> None:
        self._study, self._history = study, study.history
        self._members: dict[str, TeamParticipant] = {}

    @property
    def cap(self) -> int:
        """The most answers from one judge."""
        with self._history.reading() as history:
            return int(history.notes.get("cap") or math.ceil(history.budget / FEWEST_JUDGES))

    @cap.setter
    def cap(self, answers: int) -> None:
        with self._history.changing() as history:
            history.set_cap(answers)

    @property
    def has_ended(self) -> bool:
        with self._history.reading() as history:
            return bool(history.notes.get("ended"))

    @has_ended.setter
    def has_ended(self, has_ended: bool) -> None:
        with self._history.changing() as history:
            history.note(ended=has_ended)

    @property
    def names_taken(self) -> set[str]:
        with self._history.reading() as history:
            return set(filter(None, history.judges))

    def most_for_a_newcomer(self) -> int:
        return TeamParticipant(self._study, "\0", self).left()  # no judge can have this name

    def warm_up(self) -> None:
        """Compile now, if the study needs it, so that no judge waits."""
        with self._history.reading():
            self._study.peek(None)

    def member(self, name: str) -> "TeamParticipant":
        with self._history.journal.lock:
            return self._members.setdefault(name, TeamParticipant(self._study, name, self))

    def set_aside(self, name: str, is_aside: bool) -> None:
        with self._history.changing() as history:
            history.set_aside(history.aside | {name} if is_aside else history.aside - {name})

    def refusal(self, name: str) -> Status | None:
        """Say which rule keeps this judge from answering, if any does."""
        with self._history.reading() as history:
            if self.has_ended:
                return Status.ENDED
            if self._study.is_certified:
                return Status.CERTIFIED
            if name in history.aside:  # their answers would spend the budget to no purpose
                return Status.SET_ASIDE
            is_at_cap = len(history.ledger.by_judge.get(name, ())) >= self.cap
            return Status.AT_CAP if is_at_cap else None

    def status(self, names: Collection[str]) -> Status:
        """Say why none of these judges has a question to answer; OPEN if one has."""
        with self._history.reading() as history:
            if self.has_ended:
                return Status.ENDED
            if self._study.is_certified:
                return Status.CERTIFIED
            if history.spent >= history.budget:
                return Status.BUDGET_SPENT
            counting = [name for name in names if name not in history.aside]
            welcome = [name for name in counting if not self.refusal(name)]
            if not welcome:
                return Status.ALL_AT_CAP if counting else Status.NO_JUDGE
            if any(self.member(name).left() for name in welcome):
                return Status.OPEN
            return Status.SOME_AT_CAP if welcome != counting else Status.NO_QUESTION_LEFT

    def situation(self, names: Collection[str]) -> str:
        """Say how much is left with these judges, or why nothing is and what would help."""
        with self._history.reading() as history:
            if (status := self.status(names)) is not Status.OPEN:
                return status.with_remedy
            left, within_reach = history.budget - history.spent, 0
            for name in names:
                within_reach += self.member(name).left()
                if within_reach >= left:
                    return f"Answers left: {left:,}."
            return f"Answers left: {left:,}. The judges so far can give {within_reach:,} of them."

    def collect_stale_questions(self) -> None:
        for member in self._members.values():
            member.give_back(if_older_than=PATIENCE)


class TeamParticipant(Participant):
    name: str

    def __init__(self, study: LiveStudy, name: str, team: Team) -> None:
        super().__init__(study, name)
        self._team = team

    def _ask(self) -> Question | None:
        self._team.collect_stale_questions()
        return None if self._team.refusal(self.name) else self._study.ask(self.name)

    def _why_idle(self) -> Status:
        return self._team.refusal(self.name) or self._study.why_idle(self.name)

    def _done(self) -> int:
        return len(self._history.ledger.by_judge.get(self.name, ()))

    def left(self) -> int:
        with self._history.reading() as history:
            most = min(self._team.cap - self._done(), history.budget - history.spent)
            return 0 if self._team.refusal(self.name) else history.questions_left(self.name, most)

    def _may_end_sooner(self) -> bool:
        """The others may spend the budget first."""
        return self._team.cap * len(self._history.judges | {self.name}) > self._history.budget

    def why_shut_out(self) -> Status | None:
        with self._history.reading() as history:
            if self._team.has_ended:
                return Status.ENDED
            return Status.SET_ASIDE if self.name in history.aside else None

    def _may_answer(self, question: Question) -> bool:
        return not self._team.refusal(self.name) and super()._may_answer(question)
