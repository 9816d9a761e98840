"""Choose questions by the ranker, which shares them among all items."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np

from parwis.study.selectors.learner_selector import LearnerSelector
from parwis.study.storage.answers import Shown


class RankerSelector(LearnerSelector):
    def questions(
        self, rng: np.random.Generator, out: list[Shown], judge: str | None
    ) -> Iterator[Shown]:
        # A skip counts as a showing, or an item that nobody can judge would be in every question.
        yield from self._proposals(rng, [*out, *self._history.skipped_items])
        yield from combinations(self._ranked(), 2)
