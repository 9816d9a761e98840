"""A triage's answers: those in its journal, and earlier ones from a column or a file."""

from typing import Any, NamedTuple

import pandas as pd

from parwis._util.journal import Event, Journal
from parwis._util.messages import quote, some
from parwis._util.replay import Replay
from parwis.anomalies.identity import Identity, Record
from parwis.anomalies.sheet import Sheet, role_by_name
from parwis.tables.numbers import is_missing

WORDS = {True: "anomaly", False: "nominal", None: "skipped"}
_MEANINGS = (
    dict.fromkeys(
        ["anomaly", "anomalous", "outlier", "fraud", "yes", "y", "true", "1", "1.0"], True
    )
    | dict.fromkeys(["nominal", "normal", "inlier", "ok", "no", "n", "false", "0", "0.0"], False)
    | {"skipped": None}
)


class Label(NamedTuple):
    number: int
    is_anomaly: bool | None  # None is a skip
    row: int | None = None  # format 1 knows a row by its place,
    record: Record | None = None  # and format 2 by its content
    teaches: bool = True
    is_imported: bool = False  # from a column or a file


class Labels(Replay[Label]):
    def __init__(self, journal: Journal) -> None:
        super().__init__(journal)
        self.settings: dict[str, Any] = {"ignore": [], "keep": [], "id": None, "labels": None}
        self.ever: list[Label] = []  # with those that were taken back

    def apply(self, event: Event) -> None:
        if event.kind == "settings":
            self.settings |= event.data
        elif event.kind == "answer":
            label = Label(event.number, **event.data, is_imported="teaches" in event.data)
            self.answers.append(label._replace(record=label.record and Record(*label.record)))
            self.ever.append(self.answers[-1])
        else:
            raise ValueError(quote(event.kind))


def label_column(sheet: Sheet) -> str:
    """Of a table that is given for its labels."""
    if "triage_label" in sheet.frame:
        return "triage_label"
    found = [name for name in sheet.frame if role_by_name(name) == "a label"]
    if len(found) != 1:
        raise ValueError(
            f'the labels need one column called "label"; they have {some(sheet.frame)}'
        )
    return str(found[0])


def earlier_labels(sheet: Sheet, column: str, settings: dict[str, Any]) -> list[Label]:
    """An empty cell is a row without an answer."""
    texts: pd.Series = sheet.frame[column].astype("str").fillna("").str.strip().str.lower()
    texts = texts[~is_missing(texts)]
    if len(odd := texts[~texts.isin(_MEANINGS)]):
        problem = "is no label; use yes and no, 1 and 0, or anomaly and nominal"
        raise ValueError(f"{sheet.place(odd.index[0], column)}: {quote(odd.iloc[0])} {problem}")
    id_column = settings["id"] and sheet.column(settings["id"])
    identity = Identity(sheet, settings | {"id": id_column, "labels": column})
    records = identity.records(texts.index.tolist())
    return [Label(0, _MEANINGS[t], None, record) for t, record in zip(texts, records, strict=True)]
