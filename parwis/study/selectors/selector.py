"""What every way of choosing questions offers to a live study."""

import copy
from collections.abc import Iterator
from typing import NamedTuple, Protocol, Self

import numpy as np

from parwis._util.arrays import Flags, Floats
from parwis.learners import tally
from parwis.study.selectors.stepper import Stepper
from parwis.study.status import Status
from parwis.study.storage.answers import Answer, Question, Shown
from parwis.study.storage.history import History

Offer = Shown | Question
"""A question's items; or the whole question, from a selector that chooses the case too."""


class Verdict(NamedTuple):
    """What a selector knows of the top k, apart from the scores."""

    status: Status  # OPEN as long as they are not decided
    levels: Floats  # a number for each item, highest for those
    contenders: Flags | None = None  # from a certifier: the items that are not ruled out
    wins: tuple[Floats, Floats] | None = None  # with a proof: each item's fewest and most in all
    needs: int | None = None  # from a knock-out: how many more questions will end it


class Selector(Protocol):
    """A way of choosing questions. What it offers depends only on the answers that it observed."""

    def observe(self, answer: Answer) -> None:
        """Take in the study's next answer, which may be from a judge who is set aside."""

    def questions(
        self, rng: np.random.Generator, out: list[Shown], judge: str | None
    ) -> Iterator[Offer]:
        """Yield the items of the best question, and then of others in case it may not be asked."""

    def verdict(self) -> Verdict | None: ...

    def copy(self) -> Self | None:
        """Give an independent copy, which makes an undo quick; or None."""


class Proof:
    """The wins that may prove a winner, whichever selector chose the pairs."""

    def __init__(self, history: History) -> None:
        self._history, self._stepper = history, None
        if history.spec.can_prove:
            active, logged = history.active, len(history.spec.log)
            self._stepper = Stepper(
                tally, len(active), logged, start=lambda steps, room: steps.new_tally(active, room)
            )

    def observe(self, answer: Answer) -> None:
        if stepper := self._stepper:
            stepper.make_room()
            stepper.steps.add_to_tally(stepper.state, answer.winner, answer.loser, answer.outcome)

    def verdict(self) -> Verdict | None:
        if not (self._stepper and self._history.has_one_fixed_judge):
            return None
        steps, state = self._stepper.steps, self._stepper.state
        if not steps.is_proven(state, self._history.spec.places):
            return None
        return Verdict(
            Status.PROVEN,
            steps.proven_order(state),
            wins=(state.sure.copy(), state.possible.copy()),
        )

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin._stepper = self._stepper.copy() if self._stepper else None
        return twin
