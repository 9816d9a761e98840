"""Several judges at one study: a seat for each, a cap on each, and a pool of open pairs."""

import math

from parwis.live.history import Question
from parwis.ui.links import Links
from parwis.ui.picker import Picker
from parwis.ui.seat import Seat

PATIENCE = 180.0
"""Seconds after which an open pair goes back to the pool. A late answer counts if it fits."""
FEWEST_JUDGES = 3
"""By default it takes this many to spend the budget."""


class Team:
    def __init__(self, picker: Picker, cap: int | None) -> None:
        self.picker, self.links, self._history = picker, Links(picker.path), picker.history
        self._seats: dict[str, TeamSeat] = {}
        if cap:
            self._history.note(cap=cap)

    @property
    def cap(self) -> int:
        with self._history.reading() as history:
            return int(history.notes.get("cap") or math.ceil(history.budget / FEWEST_JUDGES))

    @property
    def has_ended(self) -> bool:
        with self._history.reading() as history:
            return bool(history.notes.get("ended"))

    def seat(self, judge: str) -> "TeamSeat":
        with self._history.journal.lock:
            return self._seats.setdefault(judge, TeamSeat(self, judge))

    def join(self, name: str) -> str:
        with self._history.reading() as history:
            taken = set(filter(None, history.ledger.judges))
        return self.links.join(name, taken)

    def set_aside(self, judge: str, is_aside: bool) -> None:
        with self._history.changing() as history:
            aside = history.aside | {judge} if is_aside else history.aside - {judge}
            history.journal.append("aside", sorted(aside))

    def collect_stale_questions(self) -> None:
        for seat in self._seats.values():
            seat.give_back(unless_newer_than=PATIENCE)


class TeamSeat(Seat):
    def __init__(self, team: Team, judge: str) -> None:
        super().__init__(team.picker, judge)
        self._team = team

    def share(self) -> int:
        """How many answers this judge can expect to give in all."""
        with self._desk.history.reading() as history:
            n, given = int(history.active.sum()), len(self.answers)
            room = given + history.budget - history.spent
            return max(given, min(self._team.cap, room, math.comb(n, history.group)))

    def may_answer(self, question: Question) -> bool:
        with self._desk.history.reading() as history:
            is_new = question.unordered not in history.ledger.verdicts
            return is_new and self._is_welcome() and super().may_answer(question)

    def can_undo(self) -> bool:
        return not self._team.has_ended and super().can_undo()

    def _is_welcome(self) -> bool:
        """A judge who is set aside would spend the budget to no purpose."""
        is_aside = self.judge in self._desk.history.aside
        return not (self._team.has_ended or is_aside) and len(self.answers) < self._team.cap

    def _ask(self) -> Question | None:
        self._team.collect_stale_questions()
        return self._desk.ask(self.judge) if self._is_welcome() else None
