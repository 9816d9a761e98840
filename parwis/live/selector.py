"""Drive a learner's compiled steps from a study's history."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from parwis._util.streams import random_stream
from parwis.learners import champion, optimist, parwis
from parwis.learners.pair_counts import NONE
from parwis.live.history import Answer, History
from parwis.registry import plugins
from parwis.registry.catalogue import ALIASES, find_algorithm

LEARNERS: dict[str, Any] = {"optimist": optimist, "champion": champion, "parwis": parwis}
PROPOSALS = 8
"""A learner takes refused pairs to be out, which would mislead it if there were many."""


def learner_settings(algorithm: str, n: int) -> dict[str, Any]:
    """Read a learner's YAML. A study stores the result, so that later edits cannot affect it."""
    entry = find_algorithm(str(algorithm), "winner")
    function = plugins.load(entry.function)
    for learner, steps in LEARNERS.items():
        if function is getattr(steps, learner):
            entry.check_size(algorithm, n)
            entry.bound(algorithm, {})
            names = {"algorithm": ALIASES.get(algorithm, algorithm), "learner": learner}
            return names | {"parameters": entry.parameters, "max_items": entry.max_items}
    raise ValueError(
        f"{algorithm} runs {entry.function}, which can only be simulated; "
        f"a live study runs {', '.join(LEARNERS)} or parwis-<measure>"
    )


class PairSelector:
    def __init__(self, history: History) -> None:
        header = history.header
        learner = header.get("learner") or header["algorithm"].partition("-")[0]  # in format 1
        self._steps = LEARNERS[learner]
        parameters = plugins.bind(getattr(self._steps, learner), header["parameters"], learner, 2)
        # Learners expect their items in random order, as the arena gives them.
        self._item = random_stream(header["seed"], "order").permutation(len(history.items))
        self._place = np.argsort(self._item)
        self._active, total = history.active[self._item], history.most_answers
        self._state = self._steps.start(self._active, total, header["k"], *parameters.values())

    def observe(self, answer: Answer) -> None:
        winner, loser = self._place[answer.winner], self._place[answer.loser]
        self._steps.observe(self._state, winner, loser, answer.outcome)

    def pairs(
        self, rng: np.random.Generator, left: int, out: list[tuple[int, ...]]
    ) -> Iterator[tuple[int, int]]:
        """Yield the learner's choice, then its next choices, then every pair by priority."""
        avoided = self._place[np.array(out, int).reshape(-1, 2)]
        for _ in range(PROPOSALS):
            a, b = self._steps.propose(self._state, rng, left, avoided)
            if NONE in (a, b):
                break
            yield int(self._item[a]), int(self._item[b])
            avoided = np.vstack([avoided, (a, b)])
        order = np.argsort(-self._steps.priorities(self._state), kind="stable")
        yield from combinations(self._item[order[self._active[order]]].tolist(), 2)
