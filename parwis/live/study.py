"""A live study. Its log is the truth, and all other state is rebuilt from that."""

import secrets
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
import pandas as pd
from annotated_types import Ge, Le

from parwis._util.journal import Journal
from parwis._util.messages import quote, some
from parwis._util.replay import Follower
from parwis._util.validation import checked
from parwis.io.write import refuse_overwriting, write_csv
from parwis.live.history import History
from parwis.live.items import Key, key_of, keyed
from parwis.live.judging import Compare, judge
from parwis.live.result import Result, result_of
from parwis.live.selector import PairSelector, learner_settings
from parwis.parameters import MAX_BUDGET, Count

BUDGET_PER_ITEM = 3
Budget = Annotated[int, Ge(1), Le(MAX_BUDGET)]


class Study:
    """Ask for pairs, tell their outcomes, and read the result at any time.

    With a `path`, each answer is on disk before `tell` returns, and the same call resumes the
    study. `budget` defaults to 3 for each item, `algorithm` to the optimist and `k` to 1. The
    answers in `log` count as evidence, but not against the budget.
    """

    def __init__(
        self,
        items: Iterable[Any],
        budget: int | None = None,
        algorithm: str | None = None,
        seed: int | None = None,
        path: str | Path | None = None,
        *,
        k: int | None = None,
        log: str | Path | pd.DataFrame | None = None,
    ) -> None:
        objects = keyed(items, stored=path is not None)
        n = len(objects)
        if n < 2:
            raise ValueError(f"a study needs at least 2 items, and got {n}")
        budget, seed = checked(Budget | None, budget, "budget"), checked(int | None, seed, "seed")
        k = checked(Annotated[int, Ge(1), Le(n - 1)] | None, k, "k")
        header: dict[str, Any] = learner_settings(algorithm or "optimist", n) | {
            "items": list(objects),
            "budget": budget or BUDGET_PER_ITEM * n,
            "seed": secrets.randbits(32) if seed is None else seed,
            "k": k or 1,
            "log": [],
        }
        if log is not None:
            from parwis.live.earlier import earlier_answers  # the readers are slow to import

            header["log"] = earlier_answers(log, list(objects))
        if header["algorithm"] != "optimist" and header["budget"] + len(header["log"]) < n - 1:
            raise ValueError(
                f"budget={budget} is too small: parwis needs {n - 1} comparisons "
                f"to see all {n} items. Raise the budget or drop some items."
            )
        self._attach(Journal(path, "study", header), objects)
        self._refuse_other_items()
        named = algorithm and header["algorithm"]
        self._journal.refuse_other_settings(algorithm=named, seed=seed, k=k)
        if log is not None and len(header["log"]) != self._history.inherited:
            raise ValueError(f"{path} did not start from this log; give another path")
        if budget is not None:
            with self._history.changing():
                if budget > self._history.budget:
                    self._journal.append("budget", budget)

    @classmethod
    def open(cls, path: str | Path) -> Self:
        """Reopen a stored study. Items that are neither text nor numbers come back as names."""
        study = cls.__new__(cls)
        study._attach(Journal(path, "study", None), {})
        return study

    def ask(self) -> tuple[Any, Any] | None:
        """Give a new pair, left then right; None once answers and pairs out fill the budget."""
        with self._history.reading() as history:
            if history.spent + len(self._out) >= history.budget:
                return None
            pair = self._selector.learner().propose(history, self._out)
            self._out.append(pair)
            return self._item(pair[0]), self._item(pair[1])

    def tell(self, winner: Any, loser: Any, tie: bool = False) -> None:
        """Record an answer, whether or not the pair was asked for."""
        with self._journal.lock:
            with self._history.changing() as history:
                a, b = self._number(winner), self._number(loser)
                if a == b:
                    raise ValueError(f"{quote(winner)} cannot be compared with itself")
                if not isinstance(tie, bool | np.bool_):
                    raise ValueError(f"tie={tie!r} must be True or False")
                asked = next((pair for pair in self._out if {a, b} == set(pair)), None)
                if history.spent >= history.budget:
                    if asked is None:
                        raise ValueError(f"the budget of {history.budget} is spent; extend() it")
                    # Another answer took the place of this one, which has been paid for too.
                    self._journal.append("budget", history.spent + 1)
                answer = {"winner": a, "loser": b, "tie": bool(tie), "left": asked and asked[0]}
                self._journal.append("answer", answer)
            self.release(winner, loser)

    def release(self, a: Any, b: Any) -> None:
        """Give back a pair that will get no answer, which frees its place in the budget."""
        with self._journal.lock:
            pair = {self._number(a), self._number(b)}
            if asked := next((out for out in self._out if set(out) == pair), None):
                self._out.remove(asked)

    def undo(self) -> None:
        """Take back the last answer, and release the pairs still out, which followed from it."""
        with self._journal.lock:
            self._history.undo()
            self._out.clear()

    def extend(self, comparisons: int) -> None:
        """Add this many comparisons to the budget."""
        with self._history.changing() as history:
            total = history.budget + checked(Count, comparisons, "comparisons")
            self._journal.append("budget", checked(Budget, total, "budget"))

    def add(self, item: Any) -> None:
        """Add an item, or bring back a withdrawn one. The budget stays as it is."""
        (key,) = keyed([item], stored=self._journal.path is not None)
        with self._history.changing() as history:
            if history.numbers.get(key) not in history.withdrawn:
                keyed([*history.keys, key], stored=False)
                if len(history.keys) >= (self._journal.header["max_items"] or np.inf):
                    raise ValueError(f"this study is at its limit of {len(history.keys):,} items")
            self._journal.append("add", key)
            self._objects[key] = item

    def withdraw(self, item: Any) -> None:
        """Take an item out of the running. Its answers still tell about the others."""
        with self._history.changing() as history:
            if (number := self._number(item)) in history.withdrawn:
                raise ValueError(f"{quote(item)} is withdrawn already")
            if history.active_count <= self._journal.header["k"] + 1:
                raise ValueError(f"without {quote(item)} there would be nothing left to decide")
            self._journal.append("withdraw", number)

    def run(
        self,
        compare: Compare,
        *,
        workers: int = 1,
        confidence: float | None = None,
        progress: bool = True,
    ) -> Result:
        """Spend the budget on `compare`, or stop once the winner is best with this `confidence`."""
        judge(self, compare, checked(Count, workers, "workers"), confidence, progress)
        return self.result()

    def result(self) -> Result:
        with self._history.reading() as history:
            items = [self._item(number) for number in range(len(history.keys))]
            return result_of(history, items, self._journal.header["k"])

    def export(self, path: str | Path) -> None:
        """Write the log as a CSV that `parwis scores` reads."""
        refuse_overwriting(Path(path), self._journal.path)
        write_csv(self.comparisons, Path(path), digits=17)

    @property
    def comparisons(self) -> pd.DataFrame:
        """The log, oldest first: winner, loser, tie, the item shown on the left, and the time."""
        with self._history.reading() as history:
            name = self._item
            rows = [
                (name(winner), name(loser), tie, None if left is None else name(left), time)
                for winner, loser, tie, left, time, _ in history.answers
            ]
        names = ["winner", "loser", "tie", "left", "time"]
        return pd.DataFrame(rows, columns=names, dtype=object).astype({"tie": bool})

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
            return f"Study({history.active_count} items, {history.spent} of {history.budget} spent)"

    def _attach(self, journal: Journal, objects: dict[Key, Any]) -> None:
        self._journal, self._objects, self._history = journal, objects, History(journal)
        start = partial(PairSelector, self._history)
        self._selector = Follower(self._history, start, PairSelector.observe)
        self._out: list[tuple[int, int]] = []

    def _refuse_other_items(self) -> None:
        header, name = self._journal.header, self._journal.name
        with self._history.reading() as history:
            given, ever = set(self._objects), set(history.keys)
            now = ever - {history.keys[number] for number in history.withdrawn}
        if given not in (set(header["items"]), ever, now):
            differences = {"new": given - ever, "missing": now - given}
            found = [f"{how}: {some(sorted(map(str, d)))}" for how, d in differences.items() if d]
            raise ValueError(
                f"{name} is a study of other items ({'; '.join(found)}); give another path"
            )

    def _number(self, item: Any) -> int:
        number = self._history.numbers.get(key_of(item))
        if number is None or item is None:
            raise ValueError(f"{repr(item)[:80]} is not one of the study's items")
        return number

    def _item(self, number: int) -> Any:
        key = self._history.keys[number]
        return self._objects.get(key, key)


def find_winner(
    items: Iterable[Any],
    compare: Compare,
    budget: int | None = None,
    algorithm: str | None = None,
    seed: int | None = None,
    path: str | Path | None = None,
    *,
    k: int | None = None,
    log: str | Path | pd.DataFrame | None = None,
    workers: int = 1,
    confidence: float | None = None,
    progress: bool = True,
) -> Result:
    """Find the best item. `compare(a, b)` returns the better of the two, or `parwis.TIE`.

    If `compare` raises, its exception carries the study as `.study`, with every answer so far.
    """
    study = Study(items, budget, algorithm, seed, path, k=k, log=log)
    try:
        return study.run(compare, workers=workers, confidence=confidence, progress=progress)
    except BaseException as error:
        vars(error)["study"] = study
        error.add_note(f"parwis kept {study.spent} answers; error.study.run(compare) goes on")
        raise
