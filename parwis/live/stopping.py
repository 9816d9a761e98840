"""When a study may stop before its budget is spent."""

import math

from parwis._util.validation import checked
from parwis.live.desk import Desk
from parwis.live.judges import weighted
from parwis.live.result import result_of, snapshot_of
from parwis.model.posterior import rough_chance
from parwis.parameters import Risk

HOPELESS = 1 / 3
"""Where the rough chance is below this share of the confidence, the full one has not reached it."""
MARGIN = 0.9
"""In log odds: how far the full chance may gain on the rough one between two full fits."""


class EarlyStop:
    """At a proof or the end of a knock-out, or once the result is sure enough."""

    def __init__(self, desk: Desk, confidence: float | None, judge: str | None = None) -> None:
        self._desk, self._judge, self._sure = desk, judge, False
        self._confidence = checked(Risk | None, confidence, "confidence")
        self._settled = range(0)
        self._correction = math.inf  # from the rough log odds to the full ones, at the last fit

    def reached(self) -> bool:
        with self._desk.history.reading() as history:
            if self._desk.proof() is not None or self._desk.knockout() is not None:
                return self._judge in history.ledger.judges  # another judge starts afresh
            # A fit costs far more than an answer, so it is made only after every 5% more answers.
            if self._confidence is not None and (spent := history.spent) not in self._settled:
                self._sure = self._is_sure(self._confidence)
                self._settled = range(spent, spent + 1 + spent // 20)
            return self._sure

    def _is_sure(self, confidence: float) -> bool:
        """Only the full fit says yes. A rough one saves it where the answer is plainly no."""
        history = self._desk.history
        task = history.active, history.header["k"], history.guess
        rough = rough_chance(weighted(history.counted), *task)
        expected = _log_odds(rough) + self._correction
        if rough < HOPELESS * confidence or expected < _log_odds(confidence) - MARGIN:
            return False
        result = result_of(snapshot_of(self._desk))
        chances = result.standing.get("p_top_k", result.standing["p_best"])
        chance = float(chances.iloc[: len(result.top)].min())
        self._correction = _log_odds(chance) - _log_odds(rough)
        return chance >= confidence


def _log_odds(chance: float) -> float:
    """Kept finite, since a few draws cannot tell one tiny chance from another."""
    return math.log((chance + 0.01) / (1.01 - chance))
