"""The guess that each simulated run starts from."""

import numpy as np

from parwis._util.arrays import Floats
from parwis.bench.simulation.metrics import merits
from parwis.bench.simulation.setting import Setting
from parwis.model.guess import normal_scores

MOST_GUESSED = 2_000_000
"""Items × runs. Beyond it, generated guesses are used again."""


def guesses_for(setting: Setting, truth: Floats, runs: int, rng: np.random.Generator) -> Floats:
    """Rows of normal scores, which the runs take in turn."""
    if setting.prior is None:
        return np.empty((1, 0))
    if isinstance(setting.prior, np.ndarray):
        return normal_scores(setting.prior)[None]
    if len(setting.fields):
        merit, count = np.log(setting.fields), len(setting.fields)
    else:
        merit = (np.log(truth) if truth.ndim == 1 else normal_scores(merits(truth)))[None]
        count = max(1, min(runs, MOST_GUESSED // len(truth)))
    centred = merit - merit.mean(axis=1)[:, None]
    signal = centred / (centred.std() or 1)
    noise = rng.normal(size=(count, len(truth)))
    values = setting.prior * signal + np.sqrt(1 - setting.prior**2) * noise
    return np.array(list(map(normal_scores, values)))
