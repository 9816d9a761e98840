"""Triage from Python. As in a live study, the log is the truth."""

import operator
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from parwis._util.arrays import Floats
from parwis._util.journal import Event, Journal
from parwis._util.messages import quote
from parwis._util.replay import Follower, Replay
from parwis._util.streams import random_stream
from parwis._util.validation import checked
from parwis.anomalies.ensemble import Detectors, Forest, Ranker, top_row
from parwis.anomalies.features import prepare
from parwis.registry.catalogue import find_algorithm

WORDS = {True: "anomaly", False: "nominal", None: "skipped"}


class Label(NamedTuple):
    number: int
    row: int
    is_anomaly: bool | None  # None is a skip


class Labels(Replay[Label]):
    def apply(self, event: Event) -> None:
        if event.kind != "answer":
            raise ValueError(quote(event.kind))
        self.answers.append(Label(event.number, **event.data))


class Reranker:
    """Ask for the oddest row, tell whether it is an anomaly, and the ranking learns.

    `X` is an array or a DataFrame; rows are numbered from 0. With `detectors`, its columns are
    anomaly scores, used in place of a forest. With a `path`, the same call resumes.
    """

    def __init__(
        self,
        X: Any,
        method: str | None = None,
        seed: int | None = None,
        path: str | Path | None = None,
        *,
        detectors: bool = False,
        ignore: Iterable[str] = (),
    ) -> None:
        entry = find_algorithm(method or "ojrank", "anomalies")
        seed = checked(int | None, seed, "seed")
        self._features = prepare(X, [ignore] if isinstance(ignore, str) else ignore)
        table = self._features.standard
        header = {
            "method": method or "ojrank",
            "seed": secrets.randbits(32) if seed is None else seed,
            "detectors": detectors,
            "parameters": entry.parameters,
            "table": self._features.digest,
        }
        journal = Journal(path, "triage", header)
        stored = journal.header
        if stored["table"] != header["table"]:
            raise ValueError(f"{path} holds answers on other rows or columns; give another path")
        journal.refuse_other_settings(method=method, seed=seed, detectors=detectors)

        forest_seed = int(random_stream(stored["seed"], "forest").integers(2**31))
        self._ensemble = Detectors(table.astype(float)) if detectors else Forest(table, forest_seed)
        entry = find_algorithm(stored["method"], "anomalies")
        self._method, self._parameters = entry.bound(stored["method"], stored["parameters"])
        self._history = Labels(journal)
        self._ranker = Follower(self._history, self._start, self._teach)
        self._scores()

    def ask(self) -> int | None:
        """Give the highest-ranked row with no answer yet, or None when there is none."""
        scores, done = self._scores(), np.array(list(self.answers), int)
        return top_row(scores, done) if len(done) < len(scores) else None

    def tell(self, row: int, is_anomaly: bool) -> None:
        """Record an answer on any row, and re-rank."""
        if not isinstance(is_anomaly, int | np.integer | np.bool_) or is_anomaly not in (0, 1):
            raise ValueError(f"is_anomaly={is_anomaly!r} must be True or False")
        self._answer(row, bool(is_anomaly))

    def skip(self, row: int) -> None:
        """Pass over a row without learning from it."""
        self._answer(row, None)

    def undo(self) -> None:
        """Take back the last answer or skip."""
        self._history.undo()

    def explain(self, row: int, count: int = 5) -> pd.DataFrame:
        """Give the row's most unusual features, with their medians and its percentiles."""
        return self._features.oddest(self._checked_row(row), count)

    def ranking(self) -> pd.DataFrame:
        """Give each row's score and label (anomaly, nominal, skipped or empty), oddest first."""
        scores, answers = self._scores(), self.answers
        labels = np.full(len(scores), "", object)
        labels[list(answers)] = [WORDS[answer] for answer in answers.values()]
        table = pd.DataFrame({"score": scores, "label": labels}).rename_axis("row")
        return table.sort_values("score", ascending=False, kind="stable")

    @property
    def answers(self) -> dict[int, bool | None]:
        """Each answered row, oldest first: True, False, or None for a skip."""
        with self._history.reading() as history:
            return {answer.row: answer.is_anomaly for answer in history.answers}

    def _checked_row(self, row: Any) -> int:
        n = self._ensemble.n
        if isinstance(row, bool) or not isinstance(row, int | np.integer) or not 0 <= row < n:
            raise ValueError(f"row={row!r} is not a row number from 0 to {n - 1}")
        return operator.index(row)

    def _answer(self, row: int, is_anomaly: bool | None) -> None:
        row = self._checked_row(row)
        with self._history.changing() as history:
            if row in self.answers:
                raise ValueError(f"row {row} has an answer already; undo() takes back the last")
            history.journal.append("answer", {"row": row, "is_anomaly": is_anomaly})

    def _start(self) -> Ranker:
        rng = random_stream(self._history.journal.header["seed"], "method")
        ranker: Ranker = self._method(self._ensemble, rng, **self._parameters)
        return ranker

    def _teach(self, ranker: Ranker, newest: Label) -> None:
        if newest.is_anomaly is not None:
            known = [a for a in self._history.answers if a.number <= newest.number]
            signs = {
                a.row: 1.0 if a.is_anomaly else -1.0 for a in known if a.is_anomaly is not None
            }
            ranker.learn(np.array(list(signs)), np.array(list(signs.values())))

    def _scores(self) -> Floats:
        with self._history.reading():
            return self._ranker.learner().scores
