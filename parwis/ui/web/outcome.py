"""A study's result as the last screen, the organiser's page and the report show it."""

import threading
import time
from datetime import date
from typing import Any

import numpy as np
from bottle import HTTPResponse

from parwis.io.write import csv_text
from parwis.live.result import Result, result_of, snapshot_of
from parwis.ui.picker import Picker
from parwis.ui.verdict import verdict_of
from parwis.ui.web.app import download
from parwis.ui.web.gallery import Gallery
from parwis.ui.web.render import render

ROWS_ON_A_PAGE, ROWS_IN_A_REPORT, RUNNERS_UP = 30, 300, 4
REST = 8
"""While answers come in, a fit is followed by a pause this many times as long."""
LONGEST_REST = 8.0


class Outcome:
    def __init__(self, picker: Picker, gallery: Gallery) -> None:
        self._picker, self._gallery, self._lock = picker, gallery, threading.Lock()
        self._latest: tuple[tuple[int, int], Result] | None = None
        self._rest_until = 0.0

    def result(self) -> Result:
        """The fit runs outside the study's lock, and once for each state of the study."""
        with self._lock:
            with self._picker.history.reading() as history:
                state = history.revision, len(history.answers)
                if self._latest and self._latest[0] == state:
                    return self._latest[1]
                snapshot = snapshot_of(self._picker.desk)
            result = result_of(snapshot)
            _ = result.judges  # it takes a fit for each, so that too is done here
            self._latest = state, result
            return result

    def recent_result(self) -> Result:
        """It may lag by a few answers, but not by any other change."""
        with self._picker.history.reading() as history:
            is_resting = time.monotonic() < self._rest_until
            if is_resting and self._latest and self._latest[0][0] == history.revision:
                return self._latest[1]
        began = time.monotonic()
        result = self.result()
        self._rest_until = time.monotonic() + min(REST * (time.monotonic() - began), LONGEST_REST)
        return result

    def view(
        self, result: Result, *, blind: bool = False, embedded: bool = False
    ) -> dict[str, Any]:
        standing = result.standing.head(ROWS_IN_A_REPORT if embedded else ROWS_ON_A_PAGE)
        verdict, number = verdict_of(result), self._picker.history.items.number
        if verdict.leaders > len(standing):
            standing = result.standing.head(verdict.leaders)
        ends = np.log(standing[["low", "score", "high"]].to_numpy())
        places = (2 + 96 * (ends - ends.min()) / (np.ptp(ends) or 1)).round(1)
        ranks = result.standing["score"].round(6).ne(result.standing["score"].round(6).shift())
        rows = [
            figures
            | {"rank": rank, "bar": bar}
            | {"item": self._gallery.shown(number(name), blind=blind, embedded=embedded)}
            for name, figures, rank, bar in zip(
                standing.index,
                standing.to_dict("records"),
                np.maximum.accumulate(np.arange(1, len(ranks) + 1) * ranks.to_numpy()),
                places,
                strict=False,
            )
        ]
        runners_up = rows[verdict.leaders :][: RUNNERS_UP if verdict.leaders else 0]
        return {
            "verdict": verdict,
            "leaders": rows[: verdict.leaders],
            "runners_up": runners_up,
            "rows": rows,
            "unlisted": len(result.standing) - len(rows),
            "k": len(result.top),
            "proven": result.proven or result.unbeaten,
            "prior": result.prior,
            "answers": result.comparisons,
        }

    def judges(self, result: Result) -> dict[str, dict[str, Any]]:
        aside, table = self._picker.history.aside, result.judges
        figures = table.astype(object).where(table.notna(), None).to_dict("index")
        return {name: row | {"is_aside": name in aside} for name, row in figures.items()}

    def report(self) -> str:
        result = self.result()
        judges = self.judges(result)
        counted = result.judges.dropna(subset="agreement")
        counted = counted[~counted.index.isin(self._picker.history.aside)]
        agreement = None
        if len(counted) > 1:
            agreement = np.average(counted["agreement"], weights=counted["answers"])
        return render(
            "report.html",
            question=self._picker.question,
            today=date.today(),
            result=self.view(result, embedded=True),
            judges=judges if set(judges) - {""} else {},
            agreement=agreement,
        )

    def download(self, name: str) -> HTTPResponse | None:
        if name == "report.html":
            return download(self.report(), name, "text/html")
        if name == "answers.csv":
            return download(csv_text(self._picker.study.comparisons), name, "text/csv")
        if name == "standing.csv":
            return download(csv_text(self.result().standing.reset_index()), name, "text/csv")
        return None
