"""Studies that the Comparative Judgement Research Consortium collected: a row for each answer."""

from pathlib import Path

import numpy as np
import pandas as pd

from parwis.model.evidence import Evidence


def study(files: list[Path]) -> Evidence:
    table = pd.read_csv(files[0], dtype=str, keep_default_na=False)
    return _evidence(table["candidate_chosen"], table["candidate_not_chosen"])


def rave(files: list[Path]) -> Evidence:
    """Research questions, ranked by researchers in one file and by a model in another."""
    table = pd.read_csv(files[0], dtype=str, keep_default_na=False)
    winner, first = table["winner_id"], table["choice_id1"]
    return _evidence(winner, first.where(first != winner, table["choice_id2"]))


def _evidence(winners: pd.Series, losers: pd.Series) -> Evidence:
    numbers, items = pd.factorize(pd.concat([winners, losers]), sort=True)
    a, b = numbers.reshape(2, -1)
    pairs = a != b  # in one study, some items met themselves
    return Evidence.of_answers(list(items), a[pairs], b[pairs], np.ones(pairs.sum()))
