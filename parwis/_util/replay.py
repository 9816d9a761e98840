"""What a journal's events add up to. The journal is the truth, and all state is rebuilt from it."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, Protocol, Self, TypeVar

from parwis._util.journal import Event, Journal

COPIES = 5


class Numbered(Protocol):
    @property
    def number(self) -> int:
        """Of its event; 0 for an answer that came with the header, which cannot be undone."""


Answer = TypeVar("Answer", bound=Numbered)
Learner = TypeVar("Learner")


class Replay(Generic[Answer]):
    """A subclass says what its events mean. Undo is the same for all."""

    def __init__(self, journal: Journal) -> None:
        self.journal = journal
        self.answers: list[Answer] = []
        self.revision = 0  # counts every change other than one more answer, skip or note

    def apply(self, event: Event) -> None:
        """Raise ValueError for an event that makes no sense."""
        raise NotImplementedError

    @contextmanager
    def reading(self) -> Iterator[Self]:
        """Catch up with the journal, which another process may have added to."""
        with self.journal.lock:
            self.journal.catch_up(self._take)
            yield self

    @contextmanager
    def changing(self) -> Iterator[Self]:
        """Check and append inside. The state follows later, from what really reached the disk."""
        with self.journal.writing(), self.reading():
            yield self

    def undo(self, is_own: Callable[[Answer], bool] = lambda answer: True) -> None:
        """Take back the last answer, or the last of those that `is_own` picks."""
        with self.changing():
            last = next(filter(is_own, reversed(self.answers)), None)
            if last is None or not last.number:
                raise ValueError("there is no answer to undo")
            self.journal.append("undo", last.number)

    def _take(self, event: Event) -> None:
        if event.kind == "undo":
            place = -1  # format 1 may name no answer, and then means the last
            while event.data and self.answers[place].number != event.data:
                place -= 1
            del self.answers[place]
        else:
            self.apply(event)
        if event.kind not in ("answer", "skip", "note"):
            self.revision += 1


class Follower(Generic[Answer, Learner]):
    """Keeps a learner up to date with a replay. None can unlearn, so undo starts a new one.

    With `copy`, undo goes back to one of the last few copies. That is for a replay in which
    nothing but the answers matters, and only the last of them is ever taken back.
    """

    def __init__(
        self,
        replay: Replay[Answer],
        start: Callable[[], Learner],
        teach: Callable[[Learner, Answer], None],
        copy: Callable[[Learner], Learner] | None = None,
    ) -> None:
        self._replay, self._start, self._teach, self._copy = replay, start, teach, copy
        self._revision, self._taught = -1, 0
        self._copies: deque[tuple[list[Answer], int, Learner]] = deque(maxlen=COPIES)

    def learner(self) -> Learner:
        """Call while reading the replay."""
        answers = self._replay.answers
        if self._revision != self._replay.revision:
            self._taught, self._learner = self._last_sound()
        self._revision = -1  # so that an interrupted lesson starts it again
        for taught in range(self._taught, len(answers)):
            if self._copy and len(answers) - taught <= COPIES:
                last = answers[:taught][-1:]
                self._copies.append((last, taught, self._copy(self._learner)))
            self._teach(self._learner, answers[taught])
        self._revision, self._taught = self._replay.revision, len(answers)
        return self._learner

    def _last_sound(self) -> tuple[int, Learner]:
        while self._copies:
            last, taught, learner = self._copies.pop()
            if self._replay.answers[max(0, taught - 1) : taught] == last:
                return taught, learner
        return 0, self._start()
