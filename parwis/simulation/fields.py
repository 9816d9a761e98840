"""Generated score vectors of many sizes, spreads and shapes, for tuning and for calibration."""

import numpy as np

from parwis._util.arrays import Floats

SHAPES = ("normal", "weak tail", "strong tail", "even", "one leader")


def field(shape: str, n: int, spread: float, rng: np.random.Generator) -> Floats:
    """Draw BTL scores whose logarithms have this shape and, in expectation, this SD."""
    if shape == "normal":
        logs = rng.normal(size=n)
    elif shape == "weak tail":
        logs = -rng.gumbel(size=n) * np.sqrt(6) / np.pi
    elif shape == "strong tail":
        logs = rng.gumbel(size=n) * np.sqrt(6) / np.pi
    elif shape == "even":
        logs = rng.uniform(0, np.sqrt(12), size=n)
    else:
        logs = -rng.exponential(size=n)
        logs[0] = rng.uniform(0.2, 1.0)
    return np.exp(spread * logs)


def random_fields(count: int, seed: int) -> list[Floats]:
    """Draw fields of 6 to 150 items, with spreads of 0.3 to 2, taking the shapes in turn."""
    rng = np.random.default_rng(seed)
    sizes = np.exp(rng.uniform(np.log(6), np.log(150), count)).round().astype(int)
    spreads = np.exp(rng.uniform(np.log(0.3), np.log(2.0), count))
    return [field(SHAPES[i % len(SHAPES)], sizes[i], spreads[i], rng) for i in range(count)]
