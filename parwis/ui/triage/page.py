"""The page of `parwis triage --web`."""

import hashlib
import threading
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from bottle import HTTPResponse

from parwis.anomalies.features import Features
from parwis.anomalies.labels import WORDS
from parwis.ui.triage.review import Review
from parwis.ui.web.app import ListPage, Page, Query, Reply, download, render

BINS, MOST_KINDS, REASONS, NEIGHBOURS = 40, 12, 4, 3
MARKS_ON_A_PAGE = 50


class Chart(NamedTuple):
    """Bars from 0 to 1, of which one holds the row."""

    heights: list[float]
    own: int
    left: str
    right: str


class TriagePage(Page):
    def __init__(self, review: Review) -> None:
        self._review, self._reranker, self._lock = review, review.reranker, threading.Lock()

    def screen(self, query: Query) -> str:
        review = self._review
        with self._lock:
            row = self._reranker.ask()
            view = {"ticket": self._ticket(row), "tally": review.tally(), "suffix": review.suffix}
            can_undo = self._reranker.last_action() is not None
            if query.get("view") == "findings":
                return render("findings.html", can_undo=can_undo, **view, **self._marks(query))
            shown = None if row is None else self._view(row)
            return render(
                "triage.html", row=shown, can_undo=can_undo, ending=review.ending(), **view
            )

    def act(self, action: str, data: dict[str, str]) -> Reply:
        with self._lock:
            row = self._reranker.ask()
            if data.get("ticket") != self._ticket(row):
                raise ValueError("the triage has moved on, so nothing was recorded")
            if "answer" not in data:
                return Reply(self._review.act(action, row))
            for mark in self._reranker.marks():
                if str(mark.label.number) == data["answer"] and action in ("yes", "no", "clear"):
                    asks_again = action == "clear" and mark.row is not None
                    return Reply(self._review.change(mark, action), leaves_view=asks_again)
            raise ValueError("there is no such answer")

    def file(self, name: str) -> HTTPResponse | None:
        file = Path(name)
        if name not in (f"ranking{self._review.suffix}", f"findings{self._review.suffix}"):
            return None
        with self._lock:
            return download(self._review.export(file, findings_only=file.stem == "findings"), name)

    def _ticket(self, row: int | None) -> str:
        """A tab that is left open must not answer another row, or another file's."""
        review = self._review
        numbers = [mark.label.number for mark in self._reranker.marks()]
        shown = review.file.resolve(), row, row is None or review.cells(row), numbers
        return hashlib.sha256(ascii(shown).encode()).hexdigest()[:16]

    def _marks(self, query: Query) -> dict[str, Any]:
        review = self._review
        page = ListPage(review.marks(), query, MARKS_ON_A_PAGE)
        return {
            "marks": [
                (mark, review.title(mark), review.why(mark), review.cells_of(mark))
                for mark in page.entries
            ],
            "before": page.before,
            "after": page.after,
        }

    def _view(self, row: int) -> dict[str, Any]:
        review, features, reasons = self._review, self._review.features, self._reranker.reasons
        judged = {r: answer for r, answer in self._reranker.answers.items() if answer is not None}
        neighbours = [
            (review.line(other), WORDS[judged[other]], review.cells(other))
            for other in features.nearest(row, list(judged), NEIGHBOURS)
        ]
        return {
            "line": review.line(row),
            "cells": review.cells(row),
            "reasons": [
                (features.each[place].name, reasons.words(row, place), _chart(features, row, place))
                for place in reasons.oddest(row, REASONS)
            ],
            "neighbours": neighbours,
        }


def _chart(features: Features, row: int, place: int) -> Chart:
    """Heights are square roots of counts, so that thin tails show."""
    feature, n = features.each[place], len(features.frame)
    if feature.kinds is None:
        values = (
            feature.usual.z[:n] if feature.usual else features.standard[:n, place].astype(float)
        )
        bins = (
            (BINS * (values - values.min()) / (np.ptp(values) or 1)).astype(int).clip(max=BINS - 1)
        )
        counts, own = np.bincount(bins, minlength=BINS), bins[row]
        left, right = (
            features.text(int(r), feature.name) for r in (values.argmin(), values.argmax())
        )
        left, right = ("below its usual", "above its usual") if feature.usual else (left, right)
    else:
        codes, names = feature.kinds
        counts = np.bincount(codes[:n])
        common = np.argsort(-counts, kind="stable")[: min(MOST_KINDS, np.count_nonzero(counts))]
        kinds = [*common[common != codes[row]], codes[row]]
        counts, own, left, right = counts[kinds], len(kinds) - 1, names[kinds[0]], names[kinds[-1]]
    return Chart(np.sqrt(counts / counts.max()).round(3).tolist(), int(own), left, right)
