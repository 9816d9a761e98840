"""A person answering a study one pair at a time, in the terminal or on the page."""

from pathlib import Path
from typing import Any

from parwis._util.journal import beside
from parwis.io.options import Layout
from parwis.live.judging import EarlyStop
from parwis.live.study import Study
from parwis.ui.cards import Card, read_cards

CHOICES = ("left", "right", "tie", "undo", "more")


class Picker:
    def __init__(
        self,
        items: Path,
        column: str | None = None,
        study: Path | None = None,
        confidence: float | None = None,
        repeats: bool = False,
        log: tuple[Path, ...] = (),
        **options: Any,
    ) -> None:
        layout = Layout.check({key: options.pop(key, None) for key in Layout.model_fields})
        self.cards = read_cards(items, column, layout)
        self.path = study or beside(items)
        is_new = not (self.path.is_file() and self.path.stat().st_size)
        if repeats or (is_new and not options.get("algorithm")):
            options["repeats"] = repeats  # one person is a fixed judge, unless told otherwise
        self.study = Study(self.cards, path=self.path, log=log or None, **options)
        self._stop = EarlyStop(self.study.desk, confidence)
        self._pair: tuple[str, ...] | None = None
        if self.study.desk.history.cases:
            raise ValueError(f"{self.path} is a study with cases, which only Python can go on with")

    def pair(self) -> tuple[str, ...] | None:
        """The pair on show, which stays until it is answered; None at the end."""
        if self._pair is None and not self._stop.reached():
            self._pair = self.study.ask()
        return self._pair

    def lacks_budget_for_a_proof(self) -> bool:
        desk = self.study.desk
        is_spent = self.study.spent >= self.study.budget
        return is_spent and desk.history.has_one_fixed_judge and desk.proof() is None

    def card(self, name: str) -> Card:
        return self.cards.get(name, Card())  # Python may have added an item to the study

    def choose(self, choice: str) -> None:
        """Act on one of CHOICES. One that makes no sense just now does nothing."""
        pair = self.pair()
        if choice == "undo" and self.study.spent:
            self.study.undo()
        elif choice == "more" and pair is None and self.study.desk.proof() is None:
            self._stop = EarlyStop(self.study.desk, None)
            if self.study.spent >= self.study.budget:
                self.study.extend(len(self.cards))
        elif choice in ("left", "right", "tie") and pair:
            winner, loser = reversed(pair) if choice == "right" else pair
            self.study.tell(winner, loser, tie=choice == "tie")
        else:
            return
        self._pair = None
