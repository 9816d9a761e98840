"""Which row of today's table each label belongs to, and which earlier labels are new."""

from typing import Any

import pandas as pd

from parwis._util.arrays import Floats
from parwis.anomalies.identity import Identity, Record
from parwis.anomalies.labels import Label
from parwis.anomalies.sheet import Sheet

MOST_TAUGHT = 150
"""Of the anomalies among earlier labels, and of the nominal rows. Each costs an update."""


class Places:
    """Rows that are gone are numbered from the table's end on. A row's first label counts."""

    def __init__(self, sheet: Sheet, settings: dict[str, Any], labels: list[Label]) -> None:
        self._identity = Identity(sheet, settings["id"], settings["labels"])
        self._n, self._first = len(sheet.frame), dict[int, Label]()
        labels = [label for label in labels if label.record]
        rows = self._identity.find([label.record for label in labels if label.record])
        for row, label in zip(rows, labels, strict=True):
            self._first.setdefault(row, label)
        self._rows: dict[int, int | None] = dict.fromkeys(label.number for label in labels)
        self._rows |= {label.number: row for row, label in self._first.items()}

    def gone(self) -> pd.DataFrame:
        records = [self._first[row].record for row in sorted(self._first) if row >= self._n]
        return pd.DataFrame([record.values for record in records if record], dtype=object)

    def row_of(self, label: Label) -> int | None:
        if label.record is None:
            return label.row
        if label.number not in self._rows:  # another process has answered
            (row,) = self._identity.find([label.record])
            self._rows[label.number] = row if row < self._n else None
        return self._rows[label.number]

    def record_of(self, row: int) -> Record:
        return self._identity.records([row])[0]

    def remember(self, number: int, row: int) -> None:
        self._rows[number] = row

    def unstored(self, scores: Floats) -> list[tuple[int, Label]]:
        """The rows that look oddest teach the most. A bare id that is gone teaches nothing."""
        new = [(row, label) for row, label in self._first.items() if not label.number]
        left, chosen = {True: MOST_TAUGHT, False: MOST_TAUGHT, None: 0}, []
        for row, label in sorted(new, key=lambda pair: -scores[pair[0]]):
            if row < self._n or (label.record and self._identity.is_whole(label.record)):
                chosen.append((row, label._replace(teaches=left[label.is_anomaly] > 0)))
                left[label.is_anomaly] -= 1
        here = [row for row, _ in chosen if row < self._n]
        own = dict(zip(here, self._identity.records(here), strict=True)) if here else {}
        return [(row, label._replace(record=own.get(row, label.record))) for row, label in chosen]
