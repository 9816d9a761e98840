"""Hold a learner's state in a live study, with the steps that move it."""

import copy
from collections.abc import Callable
from types import ModuleType
from typing import Any, Self

import numpy as np

from parwis.jit import uncompiled

UNCOMPILED_ITEMS, UNCOMPILED_ANSWERS = 500, 5000
"""Up to these sizes the steps run as plain Python, and nobody waits for the compiler.

Only the size may decide: compiled code rounds differently, and a seed must fix the questions.
"""
FIRST_ROOM = 1024


class Stepper:
    """`start(steps, room)` gives a state for so many answers. The room doubles when it is full."""

    def __init__(
        self, module: ModuleType, items: int, answers: int, start: Callable[[Any, int], Any]
    ) -> None:
        """`answers` are those that the study starts from."""
        is_small = items <= UNCOMPILED_ITEMS and answers <= UNCOMPILED_ANSWERS
        self.steps: Any = uncompiled(module) if is_small else module
        self._module, self._start = module, start
        self.answers, self._room = 0, FIRST_ROOM + answers
        self.state = start(self.steps, self._room)

    def make_room(self) -> None:
        """Call before each answer is observed."""
        self.answers += 1
        if self.answers > UNCOMPILED_ANSWERS:
            self.steps = self._module
        if self.answers > self._room:
            self._room *= 2
            larger = self._start(self.steps, self._room)
            _copy_arrays(self.state, into=larger)
            self.state = larger

    def copy(self) -> Self:
        twin = copy.copy(self)
        twin.state = copy.deepcopy(self.state)
        return twin


def _copy_arrays(state: Any, into: Any) -> None:
    """A state is nested tuples, in which only the arrays ever change."""
    if isinstance(state, np.ndarray):
        into[: len(state)] = state
    elif isinstance(state, tuple):
        for part, larger in zip(state, into, strict=True):
            _copy_arrays(part, larger)
