"""The fewest answers with which any method can certify a field's winner, on average."""

import math
from pathlib import Path

import numpy as np
from scipy.special import rel_entr

from parwis.bench.experiment.cells import Cell
from parwis.parameters import Faults


def lower_bound(folder: Path, cell: Cell) -> float:
    """A loser needs ln(1 / 2.4δ) / KL(p, ½) answers, if whoever beats it most has the chance p.

    That follows from Kaufmann, Cappé & Garivier (2016). It is NaN with a margin or a faulty judge,
    and where no item beats all others.
    """
    truth = np.load(folder / "data" / cell.data.key / "truth.npy")
    if truth.ndim == 1:
        worst = truth.max() / (truth.max() + truth)
    else:
        worst = np.nan_to_num(truth, nan=0.5).max(axis=0, initial=0.5)
    losers = worst[worst > 0.5]
    if len(losers) != len(truth) - 1 or cell.parameters.get("margin") or cell.judge != Faults():
        return math.nan
    divergence = rel_entr(losers, 0.5) + rel_entr(1 - losers, 0.5)
    return float(-math.log(2.4 * (1 - cell.parameters["certify"])) * (1 / divergence).sum())
