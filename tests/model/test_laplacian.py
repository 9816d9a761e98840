"""Each way to solve the Laplacian agrees with a dense solve."""

import numpy as np
import pytest

from parwis.model.evidence import Evidence
from parwis.model.laplacian import Laplacian, information


@pytest.mark.parametrize("precision", [0.0, 1e-4])
@pytest.mark.parametrize("reach", [3, 1500], ids=["ladder", "random pairs"])
def test_a_large_field_gets_the_dense_solution(reach, precision):
    rng, n = np.random.default_rng(0), 1500
    a = np.tile(np.arange(n - 1), 3)
    b = np.minimum(n - 1, a + np.append(np.ones(n - 1, int), rng.integers(1, reach, 2 * n - 2)))
    names = rng.permutation(n)
    evidence = Evidence.of_answers([""] * n, names[a], names[b], np.ones(len(a)))
    weights, truth = rng.uniform(0.1, 1, len(evidence.first)), rng.normal(size=n)

    target = information(evidence, weights, precision) @ truth
    solution = Laplacian(evidence, precision).solve(weights, target)

    assert solution - solution.mean() == pytest.approx(truth - truth.mean(), abs=1e-4)
