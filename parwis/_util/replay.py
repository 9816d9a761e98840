"""What a journal's events add up to. The journal is the truth, and all state is rebuilt from it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, Protocol, Self, TypeVar

from parwis._util.journal import Event, Journal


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
        self.revision = 0  # counts every change other than one more answer

    def apply(self, event: Event) -> None:
        raise NotImplementedError

    @contextmanager
    def reading(self) -> Iterator[Self]:
        """Catch up with the journal, which another process may have added to."""
        with self.journal.lock:
            for event in self.journal.news():
                if event.kind == "undo":
                    self.answers.pop()
                else:
                    self.apply(event)
                if event.kind != "answer":
                    self.revision += 1
            yield self

    @contextmanager
    def changing(self) -> Iterator[Self]:
        """Check and append inside. The state follows later, from what really reached the disk."""
        with self.journal.writing(), self.reading():
            yield self

    def undo(self) -> None:
        with self.changing():
            if not self.answers or not self.answers[-1].number:
                raise ValueError("there is no answer to undo")
            self.journal.append("undo", self.answers[-1].number)


class Follower(Generic[Answer, Learner]):
    """Keeps a learner up to date with a replay. None can unlearn, so undo starts a new one."""

    def __init__(
        self,
        replay: Replay[Answer],
        start: Callable[[], Learner],
        teach: Callable[[Learner, Answer], None],
    ) -> None:
        self._replay, self._start, self._teach = replay, start, teach
        self._revision, self._taught = -1, 0

    def learner(self) -> Learner:
        """Call while reading the replay."""
        if self._revision != self._replay.revision:
            self._learner, self._taught = self._start(), 0
        self._revision = -1  # so that an interrupted lesson starts it again
        for answer in self._replay.answers[self._taught :]:
            self._teach(self._learner, answer)
        self._revision, self._taught = self._replay.revision, len(self._replay.answers)
        return self._learner
