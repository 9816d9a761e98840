"""When a study may stop before its budget is spent."""

import math
from typing import Any

from parwis._util.validation import checked
from parwis.model.posterior import rough_chance
from parwis.parameters import Risk
from parwis.study.judge_statistics import weighted
from parwis.study.result import result_of, snapshot_of
from parwis.study.running.live_study import LiveStudy
from parwis.study.status import Status

HOPELESS = 1 / 3
"""Where the rough chance is below this share of the confidence, the full one has not reached it."""
MARGIN = 0.9
"""In log odds: how far the full chance may gain on the rough one between two full fits."""


def checked_confidence(confidence: Any, *, certifies: bool, ranks_all: bool) -> float | None:
    if confidence is not None and certifies:
        raise ValueError("give either certify or confidence: each is a rule for when to stop")
    if confidence is not None and ranks_all:
        raise ValueError("confidence is about a winner, and k=all names none; set a budget instead")
    level: float | None = checked(Risk | None, confidence, "confidence")
    return level


class StoppingRule:
    """A judge may stop once the answers have decided the top, or the result is sure enough."""

    def __init__(self, study: LiveStudy, confidence: float | None, judge: str | None) -> None:
        self._study, self._judge = study, judge
        spec = study.history.spec
        self._confidence = checked_confidence(
            confidence, certifies=bool(spec.certify), ranks_all=spec.ranks_all
        )
        self._is_sure = False
        self._revision, self._checked_for = -1, range(0)  # when `_is_sure` holds
        self._correction = math.inf  # from the rough log odds to the full ones, at the last fit

    def reason(self) -> Status | None:
        """Say why the judge may stop, if so."""
        with self._study.history.reading() as history:
            verdict = self._study.verdict()
            if verdict and verdict.status is not Status.OPEN:
                is_own = history.judges <= {self._judge} or self._judge in history.judges
                is_own |= verdict.status is Status.CERTIFIED
                return verdict.status if is_own else None  # another judge starts afresh
            if self._confidence is None:
                return None
            if history.revision != self._revision:
                self._revision, self._checked_for = history.revision, range(0)
                self._correction = math.inf
            # A fit costs far more than an answer, so it is made only after every 5% more answers.
            if (spent := history.spent) not in self._checked_for:
                self._is_sure = self._reaches(self._confidence)
                # An answer that was under way can undo a yes, so that holds only for now.
                self._checked_for = range(spent, spent + 1 + (0 if self._is_sure else spent // 20))
            return Status.CONFIDENT if self._is_sure else None

    def _reaches(self, confidence: float) -> bool:
        """Only the full fit says yes. A rough one saves it where the answer is plainly no."""
        history = self._study.history
        if history.features:  # the rough fit knows nothing of them
            return result_of(snapshot_of(self._study)).chance >= confidence
        answers = weighted(history.counted)
        rough = rough_chance(answers, history.active, history.spec.places, history.guess)
        expected = _log_odds(rough) + self._correction
        if rough < HOPELESS * confidence or expected < _log_odds(confidence) - MARGIN:
            return False
        chance = result_of(snapshot_of(self._study)).chance
        self._correction = _log_odds(chance) - _log_odds(rough)
        return chance >= confidence


def _log_odds(chance: float) -> float:
    """Kept finite, since a few draws cannot tell one tiny chance from another."""
    return math.log((chance + 0.01) / (1.01 - chance))
