"""A cascade: a cheap judge's result is the guess with which a costly judge starts.

python examples/cascade.py

The items are the 59 language models of LLMFAO. Both judges are simulated from the scores of real
ones: GPT-4 is the cheap one, and a crowd the costly one. Put your own two functions in their place.
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

import parwis

WINS = Path(__file__).parents[1] / "datasets" / "wins"


def main(seed: str = "0") -> None:
    rng = np.random.default_rng(int(seed))
    crowd, gpt4 = (parwis.read_scores(WINS / f"{name}.csv") for name in ("llmfao", "llmfao-gpt4"))
    items = sorted(crowd.index)

    def judge(scores: dict[str, float]) -> Callable[[str, str], str]:
        return lambda a, b: a if rng.random() < scores[a] / (scores[a] + scores[b]) else b

    cheap = parwis.find_winner(items, judge(dict(gpt4)), 20 * len(items), seed=int(seed))
    costly = parwis.find_winner(
        items, judge(dict(crowd)), 2 * len(items), seed=int(seed), prior=cheap.standing["score"]
    )
    print(f"The cheap judge chose {cheap.winner}, after {cheap.comparisons} answers.")
    print(costly, costly.prior, sep="\n")
    print(f"By all of the crowd's answers, the best is {crowd.idxmax()}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
