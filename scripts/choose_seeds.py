"""Choose the synthetic sets' seeds: choose_seeds.py FOLDER.

FOLDER holds the PARWiS authors' vectors, as synthetic-N.csv. For each, this prints the seed whose
sorted scores lie closest to theirs. It looks at scores only, and runs no algorithm.
"""

import sys
from pathlib import Path

import numpy as np

from parwis import read_scores
from parwis._util import plugins

SEEDS = 1_000_000


def main(folder: Path) -> None:
    draw = plugins.load("datasets/synthetic.py:uniform_scores")
    for n in (10, 25, 50):
        theirs = np.sort(100 * read_scores(folder / f"synthetic-{n}.csv"))
        gaps = [np.linalg.norm(np.sort(draw(n, seed)) - theirs) for seed in range(SEEDS)]
        least, usual = np.min(gaps) / np.sqrt(n), np.median(gaps) / np.sqrt(n)
        print(f"synthetic-{n}: seed {np.argmin(gaps)}, RMS gap {least:.2f} (median {usual:.2f})")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
