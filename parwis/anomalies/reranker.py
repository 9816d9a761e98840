"""Triage from Python. As in a live study, the log is the truth."""

import operator
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parwis.anomalies.ensemble import Detectors, Forest, Ranker, top_row
from parwis.anomalies.features import prepare
from parwis.catalogue import find_algorithm
from parwis.journal import Journal
from parwis.streams import random_stream
from parwis.validation import checked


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
        self._journal = Journal(path, "triage", header)
        stored = self._journal.header
        if stored["table"] != header["table"]:
            raise ValueError(f"{path} holds answers on other rows or columns; give another path")
        self._journal.refuse_other_settings(method=method, seed=seed, detectors=detectors)

        forest_seed = int(random_stream(stored["seed"], "forest").integers(2**31))
        self._ensemble = Detectors(table.astype(float)) if detectors else Forest(table, forest_seed)
        entry = find_algorithm(stored["method"], "anomalies")
        self._method, self._parameters = entry.bound(stored["method"], stored["parameters"])
        self._answers: dict[int, bool | None] = {}  # None is a skip
        self._restart()

    def ask(self) -> int | None:
        """Give the highest-ranked row with no answer yet, or None when there is none."""
        with self._journal.lock:
            scores = self._catch_up()
            done = np.array(list(self._answers), int)
        return top_row(scores, done) if len(done) < len(scores) else None

    def tell(self, row: int, is_anomaly: bool) -> None:
        """Record an answer on any row, and re-rank."""
        if not isinstance(is_anomaly, int | np.integer | np.bool_) or is_anomaly not in (0, 1):
            raise ValueError(f"is_anomaly={is_anomaly!r} must be True or False")
        self._record(row, bool(is_anomaly))

    def skip(self, row: int) -> None:
        """Pass over a row without learning from it."""
        self._record(row, None)

    def undo(self) -> None:
        """Take back the last answer or skip."""
        with self._journal.writing():
            self._read_news()
            if not self._answers:
                raise ValueError("there is no answer to undo")
            self._journal.append("undo", None)

    def explain(self, row: int, count: int = 5) -> pd.DataFrame:
        """Give the row's most unusual features, with their medians and its percentiles."""
        return self._features.oddest(self._checked_row(row), count)

    def ranking(self) -> pd.DataFrame:
        """Give each row's score and label (anomaly, nominal, skipped or empty), oddest first."""
        with self._journal.lock:
            scores, labels = self._catch_up(), np.full(self._ensemble.n, "", object)
            words = {True: "anomaly", False: "nominal", None: "skipped"}
            labels[list(self._answers)] = [words[answer] for answer in self._answers.values()]
        table = pd.DataFrame({"score": scores, "label": labels}).rename_axis("row")
        return table.sort_values("score", ascending=False, kind="stable")

    @property
    def answers(self) -> dict[int, bool | None]:
        """Each answered row, oldest first: True, False, or None for a skip."""
        with self._journal.lock:
            self._read_news()
            return dict(self._answers)

    def _checked_row(self, row: Any) -> int:
        n = self._ensemble.n
        if isinstance(row, bool) or not isinstance(row, int | np.integer) or not 0 <= row < n:
            raise ValueError(f"row={row!r} is not a row number from 0 to {n - 1}")
        return operator.index(row)

    def _record(self, row: int, answer: bool | None) -> None:
        row = self._checked_row(row)
        with self._journal.writing():
            self._read_news()
            if row in self._answers:
                raise ValueError(f"row {row} has an answer already; undo() takes back the last")
            self._journal.append("answer", {"row": row, "is_anomaly": answer})
        with self._journal.lock:
            self._catch_up()

    def _restart(self) -> None:
        rng = random_stream(self._journal.header["seed"], "method")
        self._ranker: Ranker = self._method(self._ensemble, rng, **self._parameters)
        self._learnt: list[tuple[int, bool]] = []

    def _read_news(self) -> None:
        for event in self._journal.news():
            if event.kind == "undo":
                self._answers.popitem()
            else:
                self._answers[event.data["row"]] = event.data["is_anomaly"]

    def _catch_up(self) -> Any:
        """Learn from the answers that are new. No update can be reversed, so undo starts again."""
        self._read_news()
        labelled = [(row, answer) for row, answer in self._answers.items() if answer is not None]
        if labelled[: len(self._learnt)] != self._learnt:
            self._restart()
        rows, answers = np.array(labelled, int).reshape(-1, 2).T
        for count in range(len(self._learnt) + 1, len(labelled) + 1):
            self._ranker.learn(rows[:count], 2.0 * answers[:count] - 1)
            self._learnt.append(labelled[count - 1])
        return self._ranker.scores
