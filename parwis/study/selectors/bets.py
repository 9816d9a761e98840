"""The certifier's bets in a live study, round by round."""

from collections import Counter, defaultdict
from copy import deepcopy
from statistics import fmean

import numpy as np

from parwis.learners import certifier
from parwis.learners.belief import Belief
from parwis.study.selectors.learner_selector import shuffled_task, stepper_for
from parwis.study.selectors.selector import Verdict
from parwis.study.status import Status
from parwis.study.storage.answers import Answer
from parwis.study.storage.history import History


class Bets:
    """The certifier's state after some rounds. Items go by their own numbers here."""

    def __init__(self, history: History, logged: list[Answer]) -> None:
        self._item, self._place, task = shuffled_task(history)
        self._stepper = stepper = stepper_for(history, certifier, task)
        self.rounds = 0
        self._first_views: dict[str, tuple[int, Belief]] = {}
        self._judged: set[tuple[str, object]] = set()  # each judge's items and pairs
        for answer in logged:
            stepper.make_room()
            winner, loser = self._place[[answer.winner, answer.loser]].tolist()
            stepper.steps.inform(stepper.state, winner, loser, answer.outcome)
        stepper.steps.choose_leader(stepper.state)

    @property
    def is_certified(self) -> bool:
        return bool(self._stepper.steps.is_certified(self._stepper.state))

    @property
    def leader(self) -> int:
        return int(self._item[self._stepper.state.leader[0]])

    def open_rivals(self, busy: Counter[int]) -> list[int]:
        """Give them with the fewest turns first. `busy` counts the turns that are under way."""
        state = self._stepper.state
        places = certifier.open_rivals(state)
        turns = state.turns.copy()
        turns[self._place[list(busy)]] += np.array(list(busy.values()), int)
        return list(self._item[places[np.argsort(turns[places], kind="stable")]].tolist())

    def opponent_for(self, rival: int, judge: str | None) -> int:
        """A named judge keeps to one leader, or their own favourite would take its place."""
        if judge is not None:
            return self._first_views[judge][0] if judge in self._first_views else self.leader
        stepper = self._stepper
        return int(self._item[stepper.steps.opponent_for(stepper.state, int(self._place[rival]))])

    def verdict(self) -> Verdict:
        steps, state = self._stepper.steps, self._stepper.state
        return Verdict(
            status=Status.CERTIFIED if self.is_certified else Status.OPEN,
            levels=steps.standing(state)[self._place],
            contenders=certifier.contenders(state)[self._place],
        )

    def play_round(self, answers: list[Answer]) -> None:
        """Take in all answers on one case, or else a single answer."""
        outcomes = defaultdict(list)
        for answer in answers:
            pair = answer.question.unordered.items
            outcomes[pair].append(answer.outcome_for(pair[0]))
        items, stale = {item for pair in outcomes for item in pair}, set()
        (first, case, judge), stepper = answers[0].question.unordered, self._stepper
        if judge is not None and case is None:
            if (judge, first) in self._judged:
                return
            stale = {item for item in items if (judge, item) in self._judged}
            self._judged |= {(judge, part) for part in (first, *items)}
            if judge not in self._first_views:
                self._first_views[judge] = self.leader, deepcopy(stepper.state.belief)
        for pair, own in outcomes.items():
            stepper.make_room()
            view = stepper.state
            if judge in self._first_views:  # the forecast must not know this judge's tastes
                view = view._replace(belief=self._first_views[judge][1])
            stepper.steps.stake(view, *self._place[list(pair)].tolist(), fmean(own))
        for item in sorted(items):
            stepper.steps.settle(stepper.state, int(self._place[item]), item not in stale)
        self.rounds += 1
        stepper.steps.choose_leader(stepper.state)
