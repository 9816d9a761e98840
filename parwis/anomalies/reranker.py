"""Triage from Python. As in a live study, the log is the truth."""

import copy
import operator
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parwis._util.arrays import Floats
from parwis._util.journal import Journal, is_stored
from parwis._util.replay import Follower
from parwis._util.streams import random_stream
from parwis._util.validation import checked
from parwis.anomalies.ensemble import Detectors, Forest, Ranker, top_row
from parwis.anomalies.features import prepare
from parwis.anomalies.identity import Identity
from parwis.anomalies.labels import WORDS, Label, Labels, earlier_labels, label_column
from parwis.anomalies.sheet import MAX_ROWS, sheet_of
from parwis.registry.catalogue import find_algorithm

MOST_TAUGHT = 150
"""Of the anomalies among earlier labels, and of the nominal rows. Each costs an update."""


class Reranker:
    """Ask for the oddest row, tell whether it is an anomaly, and the ranking learns.

    `X` is an array or a DataFrame; rows are numbered from 0. With `detectors`, its columns are
    anomaly scores, used in place of a forest. With a `path`, the same call resumes, on a changed
    table too: rows are known by the column `id`, or else by their content. `labels` are earlier
    answers: the name of a column, or a DataFrame.
    """

    def __init__(
        self,
        X: Any,
        method: str | None = None,
        seed: int | None = None,
        path: str | Path | None = None,
        *,
        detectors: bool = False,
        ignore: Iterable[str] | None = None,
        id: str | None = None,
        labels: Any = None,
    ) -> None:
        self._sheet, seed = sheet_of(X), checked(int | None, seed, "seed")
        self._n = len(self._sheet.frame)
        if self._n < 2:
            raise ValueError(f"X must be a table of 2 to {MAX_ROWS:,} rows, not of {self._n}")
        header = {
            "method": method or "ojrank",
            "seed": secrets.randbits(32) if seed is None else seed,
            "detectors": detectors,
            "parameters": find_algorithm(method or "ojrank", "anomalies").parameters,
        }
        # A new file is made last, so that a call that is refused leaves none.
        is_new = not is_stored(path)
        self._history = Labels(Journal(None if is_new else path, "triage", header))
        self._history.journal.refuse_other_settings(
            method=method, seed=seed, detectors=detectors or None
        )
        with self._history.reading() as history:
            settings = self._settings(history.settings, ignore, id, labels)
            earlier = self._prepare(settings, labels)
        earlier = self._choose_lessons(earlier, self._start().scores)
        if is_new and path is not None:
            self._history = Labels(Journal(path, "triage", header))
            self._history.journal.refuse_other_settings(**header)
        self._store(settings, earlier)
        self._ranker = Follower(self._history, self._start, self._teach, self._copy)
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
        """Give the row's most unusual columns: their numbers, and a reason in the user's values."""
        return self.features.explain(self._checked_row(row), count)

    def ranking(self) -> pd.DataFrame:
        """Give each row's score and label (anomaly, nominal, skipped or empty), oddest first."""
        scores, answers = self._scores(), self.answers
        labels = np.full(len(scores), "", object)
        labels[list(answers)] = [WORDS[answer] for answer in answers.values()]
        table = pd.DataFrame({"score": scores, "label": labels}).rename_axis("row")
        return table.sort_values("score", ascending=False, kind="stable")

    @property
    def answers(self) -> dict[int, bool | None]:
        """Each answered row of this table, oldest first: True, False, or None for a skip."""
        with self._history.reading() as history:
            rows = ((self._row_of(label), label.is_anomaly) for label in history.answers)
            return {row: answer for row, answer in rows if row is not None and row < self._n}

    def _settings(
        self, stored: dict[str, Any], ignore: Iterable[str] | None, id: str | None, labels: Any
    ) -> dict[str, Any]:
        """What is not given stays as it was stored."""
        column, settings = self._sheet.column, dict(stored)
        if ignore is not None:
            settings["ignore"] = list(map(column, [ignore] if isinstance(ignore, str) else ignore))
        if id is not None or stored["id"]:
            settings["id"] = column(stored["id"] if id is None else id)
        if isinstance(labels, str):
            settings["labels"] = column(labels)
        return settings

    def _prepare(self, settings: dict[str, Any], labels: Any) -> list[tuple[int, Label]]:
        """Find the answers' rows and grow the forest. Give the earlier labels that are new."""
        sheet, header, stored = self._sheet, self._history.journal.header, self._history.answers
        self._is_format_1 = "table" in header
        if self._is_format_1 and (settings["id"] or labels is not None):
            raise ValueError(f"{self._history.journal.name} {_UPGRADE}")
        self._identity = Identity(sheet, settings["id"], settings["labels"])
        known = [] if self._is_format_1 else [*stored, *self._earlier(settings, labels)]
        places = self._identity.find([label.record for label in known if label.record])
        first: dict[int, Label] = {}
        for row, label in zip(places, known, strict=True):
            first.setdefault(row, label)
        gone = [first[row].record for row in sorted(first) if row >= self._n]
        self._rows: dict[int, int | None] = dict.fromkeys(label.number for label in known)
        self._rows |= {label.number: row for row, label in first.items()}

        self.hidden = {*settings["ignore"], settings["labels"]}
        earlier_rows = pd.DataFrame([record.values for record in gone if record], dtype=object)
        numbers_only = self._is_format_1 or header["detectors"]
        self.features = prepare(sheet, earlier_rows, self.hidden | {settings["id"]}, numbers_only)
        if self._is_format_1 and header["table"] != self.features.digest:
            problem = "holds answers on other rows or columns. It"
            raise ValueError(f"{self._history.journal.name} {problem} {_UPGRADE}")
        table, seed = (
            self.features.standard,
            random_stream(header["seed"], "forest").integers(2**31),
        )
        self._ensemble = (
            Detectors(table.astype(float)) if header["detectors"] else Forest(table, int(seed))
        )
        return [(row, label) for row, label in first.items() if not label.number]

    def _earlier(self, settings: dict[str, Any], labels: Any) -> list[Label]:
        columns = [
            name for name in (settings["labels"], "triage_label") if name in self._sheet.frame
        ]
        sources = [(self._sheet, name) for name in columns]
        if not isinstance(labels, str | None):
            sources.append((other := sheet_of(labels), label_column(other)))
        return [label for source in sources for label in earlier_labels(*source, settings["id"])]

    def _choose_lessons(
        self, earlier: list[tuple[int, Label]], scores: Floats
    ) -> list[tuple[int, Label]]:
        """The rows that look oddest teach the most. A bare id that is gone teaches nothing."""
        left, chosen = {True: MOST_TAUGHT, False: MOST_TAUGHT, None: 0}, []
        for row, label in sorted(earlier, key=lambda pair: -scores[pair[0]]):
            if row < self._n or (label.record and self._identity.is_whole(label.record)):
                chosen.append((row, label._replace(teaches=left[label.is_anomaly] > 0)))
                left[label.is_anomaly] -= 1
        here = [row for row, _ in chosen if row < self._n]
        own = dict(zip(here, self._identity.records(here), strict=True)) if here else {}
        return [(row, label._replace(record=own.get(row, label.record))) for row, label in chosen]

    def _store(self, settings: dict[str, Any], earlier: list[tuple[int, Label]]) -> None:
        is_changed = settings != self._history.settings and not self._is_format_1
        if not (is_changed or earlier):
            return
        with self._history.changing() as history:
            if is_changed:
                history.journal.append("settings", settings)
            for row, label in earlier:
                data = {key: getattr(label, key) for key in ("is_anomaly", "record", "teaches")}
                self._rows[history.journal.append("answer", data)] = row

    def _row_of(self, label: Label) -> int | None:
        if label.record is None:
            return label.row
        if label.number not in self._rows:  # another process has answered
            (row,) = self._identity.find([label.record])
            self._rows[label.number] = row if row < self._n else None
        return self._rows[label.number]

    def _checked_row(self, row: Any) -> int:
        if isinstance(row, bool) or not isinstance(row, int | np.integer) or not 0 <= row < self._n:
            raise ValueError(f"row={row!r} is not a row number from 0 to {self._n - 1}")
        return operator.index(row)

    def _answer(self, row: int, is_anomaly: bool | None) -> None:
        row = self._checked_row(row)
        data = {"row": row} if self._is_format_1 else {"record": self._identity.records([row])[0]}
        with self._history.changing() as history:
            if row in self.answers:
                raise ValueError(f"row {row} has an answer already; undo() takes back the last")
            number = history.journal.append("answer", {"is_anomaly": is_anomaly, **data})
        self._rows[number] = row

    def _start(self) -> Ranker:
        header = self._history.journal.header
        entry = find_algorithm(header["method"], "anomalies")
        method, parameters = entry.bound(header["method"], header["parameters"])
        ranker: Ranker = method(
            self._ensemble, random_stream(header["seed"], "method"), **parameters
        )
        return ranker

    def _copy(self, ranker: Ranker) -> Ranker:
        return copy.deepcopy(ranker, {id(self._ensemble): self._ensemble})

    def _teach(self, ranker: Ranker, newest: Label) -> None:
        def teaches(label: Label) -> bool:
            return (
                label.teaches and label.is_anomaly is not None and self._row_of(label) is not None
            )

        if teaches(newest):
            known = [a for a in self._history.answers if a.number <= newest.number and teaches(a)]
            signs = np.array([1.0 if label.is_anomaly else -1.0 for label in known])
            ranker.learn(np.array(list(map(self._row_of, known))), signs)

    def _scores(self) -> Floats:
        with self._history.reading():
            return self._ranker.learner().scores[: self._n]


_UPGRADE = (
    "is of format 1, which knows rows only by their place. "
    "Export it with its own table, and give the export as the labels of a new study"
)
