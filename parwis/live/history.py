"""What a study's events add up to: its items, its budget and its answers."""

from typing import NamedTuple

from parwis._util.journal import Event, Journal
from parwis._util.replay import Replay
from parwis.live.items import Key


class Answer(NamedTuple):
    winner: int
    loser: int
    tie: bool
    left: int | None  # the item shown on the left, if this study asked
    time: str | None
    number: int  # of its event; 0 if it came from an earlier log

    @property
    def outcome(self) -> float:
        return 0.5 if self.tie else 1.0


class History(Replay[Answer]):
    """Items are numbered in the order in which they joined. Events name them by number."""

    def __init__(self, journal: Journal) -> None:
        super().__init__(journal)
        header = journal.header
        self.keys: list[Key] = list(header["items"])
        self.numbers = {key: number for number, key in enumerate(self.keys)}
        self.withdrawn: set[int] = set()
        self.budget: int = header["budget"]
        self.answers = [Answer(a, b, tie, None, None, 0) for a, b, tie in header["log"]]
        self.inherited = len(self.answers)

    @property
    def spent(self) -> int:
        return len(self.answers) - self.inherited

    @property
    def active_count(self) -> int:
        return len(self.keys) - len(self.withdrawn)

    def apply(self, event: Event) -> None:
        data = event.data
        if event.kind == "answer":
            answer = data["winner"], data["loser"], data["tie"], data["left"]
            self.answers.append(Answer(*answer, event.time, event.number))
        elif event.kind == "budget":
            self.budget = data
        elif event.kind == "withdraw":
            self.withdrawn.add(data)
        elif data in self.numbers:  # an item that is added again returns with its record
            self.withdrawn.discard(self.numbers[data])
        else:
            self.numbers[data] = len(self.keys)
            self.keys.append(data)
