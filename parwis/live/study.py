"""A live study. Its log is the truth, and all other state is rebuilt from that."""

import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
import pandas as pd
from annotated_types import Ge
from anyio.from_thread import start_blocking_portal

from parwis._util.journal import Journal
from parwis._util.messages import quote
from parwis._util.progress import progress
from parwis._util.validation import checked
from parwis.io.write import refuse_overwriting, write_csv
from parwis.live.calls import Caller, Compare
from parwis.live.desk import Desk
from parwis.live.history import Answer, History, Question
from parwis.live.items import keyed
from parwis.live.judges import concerns
from parwis.live.judging import keep_asking
from parwis.live.opening import Budget, Logs, open_history
from parwis.live.prior import Prior
from parwis.live.result import Result, result_of, snapshot_of
from parwis.parameters import Count


class Study:
    """Ask for pairs, tell their outcomes, and read the result at any time.

    With a `path`, each answer is on disk before `tell` returns, and the same call resumes the
    study. `budget` defaults to 3 for each item, and `k` to 1. The answers in `log` count as
    evidence, but not against the budget. `repeats=False` is for a judge who would only repeat
    itself. With `cases`, each question is a pair on one of them. `prior` is a guess: a number
    for each item, higher for better. With `group`, each question asks for the best of that many.
    """

    def __init__(
        self,
        items: Iterable[Any],
        budget: int | None = None,
        algorithm: str | type | None = None,
        seed: int | None = None,
        path: str | Path | None = None,
        *,
        k: int | None = None,
        log: Logs | None = None,
        repeats: bool | None = None,
        cases: Iterable[Any] | None = None,
        prior: Prior | None = None,
        group: int | None = None,
    ) -> None:
        settings = {"budget": budget, "algorithm": algorithm, "seed": seed, "repeats": repeats}
        self._attach(*open_history(items, cases, log, prior, path, k=k, group=group, **settings))

    @classmethod
    @progress("opening the study")
    def open(cls, path: str | Path) -> Self:
        """Reopen a stored study. Items that are neither text nor numbers come back as names."""
        study = cls.__new__(cls)
        with History(Journal(path, "study", None)).reading() as history:
            study._attach(history)
        return study

    def ask(self, *, judge: str | None = None) -> tuple[Any, ...] | None:
        """Give a pair or a group, in order, and any case; None once there is no more to ask."""
        question = self.desk.ask(_checked_judge(judge))
        return None if question is None else self._history.shown(question)

    def tell(
        self,
        winner: Any,
        loser: Any,
        tie: bool = False,
        *,
        case: Any = None,
        judge: str | None = None,
    ) -> None:
        """Record an answer, asked for or not. In a study of groups, `loser` lists the others."""
        if not isinstance(tie, bool | np.bool_):
            raise ValueError(f"tie={tie!r} must be True or False")
        with self._history.reading():
            told = self._question(winner, loser, case, judge)
            if tie and len(told.items) > 2:
                raise ValueError("a group has one best item, and no tie; skip it instead")
            asked = self.desk.find(told)
            best = told.items if tie else told.items[:1]
            answer = Answer(asked or self._complete(told), best, asked is not None, cost=1)
            self.desk.record(answer, was_asked=asked is not None)

    def skip(self, a: Any, b: Any, case: Any = None, *, judge: str | None = None) -> None:
        """Record that a question cannot be answered. It costs nothing, and is never asked again."""
        with self._history.reading():
            told = self._question(a, b, case, judge)
            self.desk.skip(self.desk.find(told) or self._complete(told))

    def release(self, a: Any, b: Any, case: Any = None, *, judge: str | None = None) -> None:
        """Give back a pair that gets no answer for now. It goes to the back of the line."""
        with self._history.reading():
            if asked := self.desk.find(self._question(a, b, case, judge)):
                self.desk.release(asked)

    def undo(self, *, judge: str | None = None) -> None:
        """Take back the last answer, or this judge's last, and the pairs that followed from it."""
        self.desk.undo(_checked_judge(judge))

    def extend(self, comparisons: int) -> None:
        """Add this many comparisons to the budget."""
        with self._history.changing() as history:
            total = history.budget + checked(Count, comparisons, "comparisons")
            history.journal.append("budget", checked(Budget, total, "budget"))

    def add(self, item: Any) -> None:
        """Add an item, or bring back a withdrawn one. The budget stays as it is."""
        with self._history.changing() as history:
            keyed([item], stored=history.journal.path is not None)
            items, key = history.items, history.items.stored_key(item)
            if items.numbers.get(key) not in history.withdrawn:
                keyed([*items.keys, key], stored=False)
                if len(items) >= (history.header["max_items"] or np.inf):
                    raise ValueError(f"this study is at its limit of {len(items):,} items")
            history.journal.append("add", key)
            items.objects[key] = item

    def withdraw(self, item: Any) -> None:
        """Take an item out of the running. Its answers still tell about the others."""
        with self._history.changing() as history:
            if (number := history.items.number(item)) in history.withdrawn:
                raise ValueError(f"{quote(item)} is withdrawn already")
            if history.active.sum() <= history.header["k"] + 1:
                raise ValueError(f"without {quote(item)} there would be nothing left to decide")
            history.journal.append("withdraw", number)

    def run(
        self,
        compare: Compare,
        *,
        workers: int = 1,
        confidence: float | None = None,
        progress: bool = True,
        both_orders: bool = False,
        retries: int = 0,
        judge: str | None = None,
    ) -> Result:
        """Spend the budget on `compare`; stop early at a proof, or at this `confidence`."""
        workers, judge = checked(Count, workers, "workers"), _checked_judge(judge)
        retries = checked(Annotated[int, Ge(0)], retries, "retries")
        both_orders = checked(bool, both_orders, "both_orders")
        if both_orders and self._history.header["group"] > 2:
            raise ValueError("both_orders is for pairs; a group is shown in random order")
        with start_blocking_portal() as portal:
            caller = Caller(self.desk, compare, retries, both_orders, portal)
            keep_asking(caller, judge, workers, confidence, progress)
        return self.result()

    def result(self) -> Result:
        with self._history.reading() as history:
            for key, concern in concerns(history).items():
                if key not in self._warned:
                    self._warned.add(key)
                    warnings.warn(concern, stacklevel=2)
            snapshot = snapshot_of(self.desk)
        return result_of(snapshot)

    def export(self, path: str | Path) -> None:
        """Write the log as a CSV that `parwis scores` reads."""
        refuse_overwriting(Path(path), self._history.journal.path)
        write_csv(self.comparisons, Path(path), digits=17)

    @property
    def comparisons(self) -> pd.DataFrame:
        """The log, oldest first: winner, loser, tie, left, time, and any case and judge."""
        with self._history.reading() as history:
            return history.comparisons()

    @property
    def budget(self) -> int:
        with self._history.reading() as history:
            return history.budget

    @property
    def spent(self) -> int:
        with self._history.reading() as history:
            return history.spent

    def __repr__(self) -> str:
        with self._history.reading() as history:
            return f"Study({history.active.sum()} items, {history.spent} of {history.budget} spent)"

    def _attach(self, history: History, own_class: type | None = None) -> None:
        self._history, self.desk = history, Desk(history, own_class)
        self._warned: set[object] = set()

    def _question(self, a: Any, b: Any, case: Any, judge: str | None) -> Question:
        items, cases = self._history.items, self._history.cases
        group = self._history.header["group"]
        if group > 2 and not (isinstance(b, list | tuple) and 0 < len(b) < group):
            raise ValueError(f"with group={group}, give the 1 to {group - 1} other items as a list")
        shown = tuple(map(items.number, (a, *b) if group > 2 else (a, b)))
        if len(set(shown)) < len(shown):
            twice = items[max(shown, key=shown.count)]
            raise ValueError(f"{quote(twice)} cannot be compared with itself")
        return Question(shown, None if case is None else cases.number(case), _checked_judge(judge))

    def _complete(self, question: Question) -> Question:
        if self._history.cases and question.case is None:
            raise ValueError("this study has cases; say which, with case=")
        return question


def _checked_judge(judge: str | None) -> str | None:
    if judge is not None and not (isinstance(judge, str) and judge.strip()):
        raise ValueError(f"judge={repr(judge)[:80]} must be a name, as text")
    return judge
