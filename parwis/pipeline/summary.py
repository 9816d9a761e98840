"""From a cell's runs to means with standard errors, for either problem."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from parwis.pipeline.cells import Cell


def load_runs(folder: Path, cell: Cell) -> NDArray[Any]:
    return np.concatenate([np.load(folder / "runs" / f"{key}.npy") for key in cell.part_keys()])


def mean_and_error(runs: NDArray[Any], metrics: Iterable[str]) -> dict[str, Any]:
    row: dict[str, Any] = {"runs": len(runs)}
    for metric in metrics:
        spread = runs[metric].std(ddof=1) if len(runs) > 1 else np.nan
        row |= {metric: runs[metric].mean(), f"{metric}_se": spread / np.sqrt(len(runs))}
    return row
