"""Drive a learner's compiled steps from a study's history."""

from typing import Any

import numpy as np

from parwis._util.messages import unknown
from parwis._util.streams import random_stream
from parwis.learners import optimist, parwis
from parwis.live.history import Answer, History
from parwis.registry.catalogue import ALIASES, find_algorithm
from parwis.registry.plugins import bind

LEARNERS: dict[str, Any] = {"optimist": optimist, "parwis": parwis}


def learner_settings(algorithm: str, n: int) -> dict[str, Any]:
    """Read a learner's YAML. A study stores the result, so that later edits cannot affect it."""
    family = str(algorithm).partition("-")[0]
    if family not in LEARNERS:
        raise unknown("live algorithm", algorithm, [*LEARNERS, "parwis-<measure>"])
    entry = find_algorithm(algorithm, "winner")
    entry.check_size(algorithm, n)
    name = ALIASES.get(algorithm, algorithm)
    return {"algorithm": name, "parameters": entry.parameters, "max_items": entry.max_items}


class PairSelector:
    def __init__(self, history: History) -> None:
        header = history.journal.header
        family = header["algorithm"].partition("-")[0]
        self._steps, self._seed = LEARNERS[family], header["seed"]
        parameters = bind(getattr(self._steps, family), header["parameters"], family, skip=2)
        # Learners expect their items in random order, as the arena gives them.
        self._item = random_stream(self._seed, "order").permutation(len(history.keys))
        self._place = np.argsort(self._item)
        active = ~np.isin(self._item, list(history.withdrawn))
        total = history.inherited + history.budget
        self._state = self._steps.start(active, total, header["k"], *parameters.values())

    def observe(self, answer: Answer) -> None:
        winner, loser = self._place[answer.winner], self._place[answer.loser]
        self._steps.observe(self._state, winner, loser, answer.outcome)

    def propose(self, history: History, out: list[tuple[int, int]]) -> tuple[int, int]:
        """Choose a pair, and its sides by a coin so that a bias for one side cancels."""
        rng = random_stream(self._seed, len(history.answers), len(out))
        places = self._place[np.array(out, int).reshape(-1, 2)]
        left = history.budget - history.spent - len(out)
        a, b = (int(self._item[p]) for p in self._steps.propose(self._state, rng, left, places))
        return (a, b) if rng.random() < 0.5 else (b, a)
