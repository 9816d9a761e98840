"""The weighted Laplacian of the comparison graph, and the solving of its equations."""

from functools import cached_property

import numpy as np
from scipy.linalg import solveh_banded
from scipy.sparse import csr_array
from scipy.sparse.csgraph import reverse_cuthill_mckee

from parwis._util.arrays import Floats, Ints
from parwis.jit import compiled
from parwis.model.evidence import Evidence

DIRECT_UP_TO = 400
"""Items. With a prior, iterating is as safe, and faster from a tenth of that on."""
PATIENCE = 100
"""Iterations. Where items meet far and wide, fewer are enough."""
WIDEST_BAND = 300


def information(evidence: Evidence, weights: Floats, precision: float | Floats) -> Floats:
    """The dense Laplacian, plus the prior's precision."""
    matrix = np.diag(evidence.totals(weights, weights) + precision)
    matrix[evidence.first, evidence.second] = matrix[evidence.second, evidence.first] = -weights
    return matrix


class Laplacian:
    """Iterating crawls on a ladder, where items meet only their neighbours in skill.

    A ladder's matrix is a narrow band once its items are in order, and is then solved directly.
    """

    def __init__(self, evidence: Evidence, precision: float) -> None:
        self._evidence, self._precision, self._is_ladder = evidence, precision, False

    def solve(self, weights: Floats, target: Floats) -> Floats:
        evidence, n = self._evidence, len(target)
        totals, ridge = evidence.totals(weights, weights), np.full(n, self._precision)
        # Without a prior, adding a constant to all log scores changes nothing; this pins one.
        if self._precision == 0:
            ridge[totals.argmax()] = totals.max()
        if n <= (DIRECT_UP_TO // 10 if self._precision else DIRECT_UP_TO):
            return np.linalg.solve(information(evidence, weights, ridge), target)
        pairs = evidence.first.astype(np.uint32), evidence.second.astype(np.uint32)
        system, solution = (*pairs, weights, totals + ridge, target), np.zeros(n)
        if self._is_ladder or not _conjugate_gradients(*system, solution, PATIENCE):
            self._is_ladder = self._places is not None
            if self._places is not None:
                return self._solve_band(self._places, weights, totals + ridge, target)
            for _ in range(100):  # in spells, between which Ctrl-C is heard
                if _conjugate_gradients(*system, solution, 20 * PATIENCE):
                    break
        return solution

    @cached_property
    def _places(self) -> Ints | None:
        """Each item's place in an order that makes the band narrow, if there is one."""
        first, second, n = self._evidence.first, self._evidence.second, len(self._evidence.items)
        graph = csr_array((np.ones(len(first), np.int8), (first, second)), shape=(n, n))
        places = np.argsort(reverse_cuthill_mckee(graph))
        return places if np.abs(places[first] - places[second]).max() <= WIDEST_BAND else None

    def _solve_band(
        self, places: Ints, weights: Floats, diagonal: Floats, target: Floats
    ) -> Floats:
        one, other = places[self._evidence.first], places[self._evidence.second]
        band = np.zeros((np.abs(one - other).max() + 1, len(places)), order="F")
        band[0, places], band[np.abs(one - other), np.minimum(one, other)] = diagonal, -weights
        ordered = np.empty(len(places))
        ordered[places] = target
        return np.asarray(solveh_banded(band, ordered, overwrite_ab=True, lower=True)[places])


@compiled
def _conjugate_gradients(
    first: Ints,
    second: Ints,
    weights: Floats,
    diagonal: Floats,
    target: Floats,
    solution: Floats,
    most: int,
) -> bool:
    """Improve `solution` in place, with Jacobi's preconditioner, and say whether it is done.

    scipy's takes ten times as long on a live study, which has some hundred small systems.
    """
    n, goal, size, fit = len(target), 0.0, 0.0, 0.0
    residual, direction, effect = np.empty(n), np.empty(n), np.empty(n)
    _multiply(first, second, weights, diagonal, solution, effect)
    for i in range(n):
        residual[i] = target[i] - effect[i]
        direction[i] = residual[i] / diagonal[i]
        goal += 1e-16 * target[i] ** 2
        size += residual[i] ** 2
        fit += residual[i] * direction[i]
    for _ in range(most):
        if size <= goal:
            break
        _multiply(first, second, weights, diagonal, direction, effect)
        curvature, before, size, fit = 0.0, fit, 0.0, 0.0
        for i in range(n):
            curvature += direction[i] * effect[i]
        length = before / curvature
        for i in range(n):
            solution[i] += length * direction[i]
            residual[i] -= length * effect[i]
            size += residual[i] ** 2
            fit += residual[i] ** 2 / diagonal[i]
        for i in range(n):
            direction[i] = residual[i] / diagonal[i] + fit / before * direction[i]
    return size <= goal


@compiled(allocates=False, inline=False)
def _multiply(
    first: Ints, second: Ints, weights: Floats, diagonal: Floats, vector: Floats, into: Floats
) -> None:
    for i in range(len(vector)):
        into[i] = diagonal[i] * vector[i]
    for pair in range(len(weights)):
        into[first[pair]] -= weights[pair] * vector[second[pair]]
        into[second[pair]] -= weights[pair] * vector[first[pair]]
