"""What a journal's events add up to. The journal is the truth, and all state is rebuilt from it."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, Protocol, Self, TypeVar

from parwis._util.journal import Event, Journal
from parwis._util.progress import progress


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
        self.era = 0  # counts those among them that are no undo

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
            self.era += event.kind != "undo"


class Follower(Generic[Answer, Learner]):
    """Keeps a learner up to date with a replay. None can unlearn, so undo starts a new one.

    With `copy`, it copies the learner after every `spacing` answers, and keeps the last `copies`.
    Undo then goes on from the last copy that never saw the answer.
    """

    def __init__(
        self,
        replay: Replay[Answer],
        start: Callable[[], Learner],
        teach: Callable[[Learner, Answer], None],
        copy: Callable[[Learner], Learner] | None = None,
        spacing: int = 1,
        copies: int = 2,
    ) -> None:
        self._replay, self._start, self._teach = replay, start, teach
        self._copy, self._spacing, self._reach = copy, spacing, spacing * copies
        self._revision, self._taught = -1, 0
        self._copies: deque[tuple[object, int, Learner]] = deque(maxlen=copies)

    def learner(self) -> Learner:
        """Call while reading the replay."""
        if self._revision != self._replay.revision:
            self._taught, self._learner = self._last_sound()
            self._revision = self._replay.revision
        if (total := len(self._replay.answers)) > self._taught:
            self._revision = -1  # so that an interrupted lesson starts it again
            label = "replaying answers" if total > self._taught + 1 else None
            with progress(label, total, lambda: self._taught):
                self._catch_up(total)
            self._revision = self._replay.revision
        return self._learner

    def _catch_up(self, total: int) -> None:
        for taught in range(self._taught, total):
            if self._copy and taught % self._spacing == 0 and total - taught <= self._reach:
                self._copies.append((self._mark(taught), taught, self._copy(self._learner)))
            self._teach(self._learner, self._replay.answers[taught])
            self._taught += 1

    def _last_sound(self) -> tuple[int, Learner]:
        while self._copies:
            mark, taught, learner = self._copies.pop()
            if mark == self._mark(taught):
                return taught, learner
        return 0, self._start()

    def _mark(self, taught: int) -> object:
        """It changes if any of the first so many answers is undone: the others then move up."""
        return self._replay.era, self._replay.answers[max(0, taught - 1) : taught]
