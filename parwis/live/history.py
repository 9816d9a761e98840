"""What a study's events add up to: its items, its budget, and its answers and skips."""

import copy
from collections import Counter
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from parwis._util.arrays import Flags, Floats
from parwis._util.journal import Event, Journal
from parwis._util.messages import quote
from parwis._util.replay import Follower, Replay
from parwis.live.items import Roster
from parwis.model.guess import NO_GUESS, normal_scores

ABSENT_IN_FORMAT_1: dict[str, Any] = {
    "repeats": True,
    "cases": [],
    "outsiders": [],
    "group": 2,
    "prior": {},
}


class Question(NamedTuple):
    items: tuple[int, ...]  # in the order shown
    case: int | None = None
    judge: str | None = None

    @property
    def unordered(self) -> "Question":
        return Question(tuple(sorted(self.items)), self.case, self.judge)


class Answer(NamedTuple):
    question: Question
    best: tuple[int, ...]  # one item, or both for a tie
    ordered: bool  # it was asked, and in this order only
    cost: int
    time: str | None = None
    number: int = 0  # of its event; 0 if it came from an earlier log

    @property
    def winner(self) -> int:
        return self.best[0]

    @property
    def loser(self) -> int:
        """Of a pair."""
        return sum(self.question.items) - self.winner

    @property
    def losers(self) -> tuple[int, ...]:
        return tuple(item for item in self.question.items if item != self.winner)

    @property
    def tie(self) -> bool:
        return len(self.best) > 1

    @property
    def outcome(self) -> float:
        return 0.5 if self.tie else 1.0

    @property
    def left(self) -> int | None:
        return self.question.items[0] if self.ordered else None


class Ledger:
    """Running totals over the answers."""

    def __init__(self) -> None:
        self.spent = self.repeats = 0
        self.verdicts: dict[Question, int | None] = {}  # the first winner; None for a tie
        self.has_changed_an_answer = False
        self.case_uses: Counter[int | None] = Counter()
        self.judges: dict[str | None, list[Answer]] = {}

    def add(self, answer: Answer) -> None:
        question, verdict = answer.question.unordered, None if answer.tie else answer.winner
        if question in self.verdicts:
            self.repeats += answer.cost > 0
        if self.verdicts.setdefault(question, verdict) != verdict:
            self.has_changed_an_answer = True
        self.spent += answer.cost
        self.case_uses[question.case] += 1
        self.judges.setdefault(question.judge, []).append(answer)

    def copy(self) -> "Ledger":
        twin = copy.copy(self)
        twin.verdicts, twin.case_uses = self.verdicts.copy(), self.case_uses.copy()
        twin.judges = {judge: answers.copy() for judge, answers in self.judges.items()}
        return twin


class History(Replay[Answer]):
    """Events name items and cases by number."""

    def __init__(self, journal: Journal) -> None:
        super().__init__(journal)
        self.header = header = journal.header = ABSENT_IN_FORMAT_1 | journal.header
        with journal.understanding(1):
            self.items = Roster(header["items"] + header["outsiders"], "item")
            self.cases = Roster(header["cases"], "case")
            self.withdrawn = set(range(len(header["items"]), len(self.items)))
            self.budget: int = header["budget"]
            self.answers = [_inherited(*row) for row in header["log"]]
        self.inherited = len(self.answers)
        self.skipped: set[Question] = set()
        self.aside: set[str] = set()  # judges whose answers do not count
        self.notes: dict[str, Any] = {}  # what the commands keep, such as the question
        # A copy's cost grows with the study; spaced like this, an answer's share of it does not.
        self.copy_spacing = 32 + self.most_answers // 500
        self._ledger = Follower(self, Ledger, Ledger.add, Ledger.copy, self.copy_spacing)

    @property
    def ledger(self) -> Ledger:
        return self._ledger.learner()

    @property
    def spent(self) -> int:
        return self.ledger.spent

    @property
    def counted(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.question.judge not in self.aside]

    @property
    def most_answers(self) -> int:
        return self.inherited + self.budget

    @property
    def active(self) -> Flags:
        return ~np.isin(np.arange(len(self.items)), list(self.withdrawn))

    @property
    def group(self) -> int:
        """How many items a question shows."""
        return min(int(self.header["group"]), len(self.items) - len(self.withdrawn))

    @property
    def guess(self) -> Floats:
        """A normal score for each item; empty without a prior."""
        if not (prior := self.header["prior"]):
            return NO_GUESS
        return normal_scores(np.array([prior.get(str(key), np.nan) for key in self.items.keys]))

    @property
    def is_knockout(self) -> bool:
        return self.header["group"] > 2 and not self.header["repeats"] and not self.cases

    @property
    def has_one_fixed_judge(self) -> bool:
        """Of pairs, so that a winner can be proven."""
        if self.header["repeats"] or self.cases or self.aside or self.header["group"] > 2:
            return False
        return len(self.ledger.judges) <= 1 and not self.ledger.has_changed_an_answer

    def shown(self, question: Question) -> tuple[Any, ...]:
        """What the judge gets: the caller's own items, then any case."""
        case = [] if question.case is None else [self.cases[question.case]]
        return (*(self.items[item] for item in question.items), *case)

    def comparisons(self) -> pd.DataFrame:
        items, answers = self.items, self.counted
        columns = {
            "winner": [items[a.winner] for a in answers],
            **self._loser_columns(answers),
            "tie": [a.tie for a in answers],
            "left": [None if a.left is None else items[a.left] for a in answers],
            "time": [a.time for a in answers],
        }
        if self.cases:
            cases = (a.question.case for a in answers)
            columns["case"] = [None if case is None else self.cases[case] for case in cases]
        if self.ledger.judges.keys() - {None}:
            columns["judge"] = [a.question.judge for a in answers]
        rows = list(zip(*columns.values(), strict=True))
        return pd.DataFrame(rows, columns=list(columns), dtype=object).astype({"tie": bool})

    def _loser_columns(self, answers: list[Answer]) -> dict[str, list[Any]]:
        width = self.header["group"] - 1
        rows = [[self.items[item] for item in a.losers] + [None] * width for a in answers]
        names = ["loser"] if width == 1 else [f"loser_{place + 1}" for place in range(width)]
        return {name: [row[place] for row in rows] for place, name in enumerate(names)}

    def apply(self, event: Event) -> None:
        data = event.data
        if event.kind == "answer":
            answer = _stored_answer(data)._replace(time=event.time, number=event.number)
            if not set(answer.best) <= set(answer.question.items):
                raise ValueError("its winner was not asked about")
            if not all(0 <= item < len(self.items) for item in answer.question.items):
                raise ValueError("it names an unknown item")
            self.answers.append(answer)
        elif event.kind == "skip":
            self.skipped.add(_stored_question(data).unordered)
        elif event.kind == "budget":
            self.budget = int(data)
        elif event.kind == "withdraw":
            self.withdrawn.add(data)
        elif event.kind == "add":  # an item that is added again returns with its record
            self.withdrawn.discard(self.items.join(data))
        elif event.kind == "aside":
            self.aside = set(data)
        elif event.kind == "note":
            self.notes |= data
        else:
            raise ValueError(quote(event.kind))

    def note(self, **notes: Any) -> None:
        with self.changing():
            if any(self.notes.get(key) != value for key, value in notes.items()):
                self.journal.append("note", notes)

    def append_answer(self, answer: Answer) -> None:
        given = {"best": answer.best, "ordered": answer.ordered, "cost": answer.cost}
        self.journal.append("answer", answer.question._asdict() | given)


def _stored_question(data: dict[str, Any]) -> Question:
    return Question(tuple(data["items"]), data["case"], data["judge"])


def _stored_answer(data: dict[str, Any]) -> Answer:
    if "winner" in data:  # format 1
        return _told(**data)
    return Answer(_stored_question(data), tuple(data["best"]), data["ordered"], data["cost"])


def _inherited(
    winner: int, losers: Any, tie: bool, case: int | None = None, judge: str | None = None
) -> Answer:
    items = (winner, *(losers if isinstance(losers, list) else [losers]))
    return Answer(Question(items, case, judge), items if tie else items[:1], ordered=False, cost=0)


def _told(winner: int, loser: int, tie: bool, left: int | None) -> Answer:
    question = Question((loser, winner) if left == loser else (winner, loser))
    return Answer(question, (winner, loser) if tie else (winner,), left is not None, cost=1)
