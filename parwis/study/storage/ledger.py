"""Running totals over a study's answers."""

import copy
from collections import Counter
from typing import Self

import numpy as np

from parwis.model import sides
from parwis.study.storage.answers import Answer, Question


class Ledger:
    def __init__(self, cases: int) -> None:
        self.spent = 0
        self.halves = 0  # answers that wait for their second order
        self.last_turn = 0
        self.sides: Counter[tuple[str | None, bool | None]] = Counter()  # by judge and side
        self.answered: set[Question] = set()
        self.repeats = 0  # answers to a question that its judge had answered before
        self.named_repeats = 0  # those among them whose judge has a name
        self.has_changed_an_answer = False  # one question has two answers, from whichever judges
        self.by_judge: dict[str | None, list[Answer]] = {}  # without the answers from a log
        self.case_uses = np.zeros(cases, np.int32)
        self._first_winners: dict[Question, int | None] = {}  # None for a tie

    def add(self, answer: Answer) -> None:
        question, winner = answer.question.unordered, None if answer.tie else answer.winner
        if self._first_winners.setdefault(question.unnamed, winner) != winner:
            self.has_changed_an_answer = True
        if answer.number:
            self.spent += answer.cost
            self.halves += answer.is_half
            self.repeats += question in self.answered
            self.named_repeats += question in self.answered and question.judge is not None
            self.by_judge.setdefault(question.judge, []).append(answer)
        self.last_turn = max(self.last_turn, answer.turn)
        self.sides[question.judge, answer.left_won] += 1
        self.answered.add(question)
        if answer.asked_unnamed:
            self.answered.add(question.unnamed)
        if question.case is not None:
            self.case_uses[question.case] += 1

    def large_pulls(self) -> dict[str | None, tuple[int, int]]:
        """Give the left's and the right's wins, for each judge who clearly favours one side."""
        counts = {j: (self.sides[j, True], self.sides[j, False]) for j, _ in self.sides}
        return {judge: wins for judge, wins in counts.items() if sides.is_large(*wins)}

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.sides = self.sides.copy()
        twin.answered = self.answered.copy()
        twin.by_judge = {judge: answers.copy() for judge, answers in self.by_judge.items()}
        twin.case_uses = self.case_uses.copy()
        twin._first_winners = self._first_winners.copy()
        return twin
