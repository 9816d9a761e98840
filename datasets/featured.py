"""Items with features. Each function gives a DataFrame with a column `score` beside them."""

import io
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Literal

import numpy as np
import pandas as pd
from scipy.special import logit
from scipy.stats import zscore

from parwis._util import plugins
from parwis.model.ballots import Ballots
from parwis.model.fit import fit_scores
from parwis.tables.archives import read_member

Table = Literal["sushi-b", "candy", "concrete", "openclip", "arylation"]


def grid(seed: int, shuffled: bool = False, levels: int = 4) -> pd.DataFrame:
    """Two numbers and two categories, with effects of random size. A tenth is an item's own."""
    rng, steps = np.random.default_rng(seed), np.linspace(-1, 1, levels)
    table = pd.DataFrame(
        product(steps, steps, "abc", [True, False]), columns=["x", "y", "kind", "flag"]
    )
    x, y, kind = table["x"], table["y"], table["kind"].factorize()[0]
    parts = [
        -((x - rng.uniform(-1, 1)) ** 2),
        y * rng.normal() + np.sin(3 * y + rng.uniform(0, 6)),
        rng.normal(size=3)[kind],
        table["flag"] * rng.normal(),
        x * rng.normal(size=3)[kind],
    ]
    logs = zscore(rng.exponential(size=len(parts)) @ zscore(np.array(parts, float), axis=1))
    return _scored(table, 0.95 * logs + 0.31 * rng.normal(size=len(table)), shuffled)


def real(files: list[Path], table: Table, shuffled: bool = False) -> pd.DataFrame:
    readers = {"sushi-b": _sushi, "candy": _candy, "concrete": _concrete, "openclip": _openclip}
    return _scored(*readers.get(table, _arylation)(files), shuffled)


def _scored(features: pd.DataFrame, logs: np.ndarray, shuffled: bool) -> pd.DataFrame:
    """Shuffled rows make the features useless."""
    features = features.sample(frac=1, random_state=0) if shuffled else features
    return features.reset_index(drop=True).assign(score=np.exp(np.asarray(logs)))


def _sushi(files: list[Path]) -> tuple[pd.DataFrame, np.ndarray]:
    text = io.BytesIO(read_member(files, "sushi3.idata"))
    table = pd.read_csv(text, sep="\t", header=None, encoding="latin-1")[[2, 3, 4, 5, 7]]
    table.columns = ["style", "major", "minor", "oiliness", "price"]
    ballots = plugins.load("datasets/sushi.py:convert")(files, "b")
    return table.astype({"minor": "category"}), np.log(fit_scores(ballots.evidence()))


def _candy(files: list[Path]) -> tuple[pd.DataFrame, np.ndarray]:
    table = pd.read_csv(files[0], header=None).add_prefix("x")
    return table.iloc[:, :-1], 1.1 * logit(table.iloc[:, -1] / 100)


def _concrete(files: list[Path]) -> tuple[pd.DataFrame, np.ndarray]:
    table = pd.read_csv(files[0], header=None).drop_duplicates().sample(500, random_state=0)
    return table.iloc[:, :-1].add_prefix("x"), zscore(table.iloc[:, -1])


def _arylation(files: list[Path]) -> tuple[pd.DataFrame, np.ndarray]:
    table = pd.read_csv(files[0], index_col="entry")
    return table.drop(columns="yield"), zscore(table["yield"])


def _openclip(files: list[Path]) -> tuple[pd.DataFrame, np.ndarray]:
    """The scores are those of all pairs on the 38 tasks."""
    table = pd.read_csv(files[0])
    tasks = table.loc[:, "ImageNet 1k":].to_numpy().T
    evidence = Ballots.of_grid(list(map(str, table.index)), tasks, ordinal=True).evidence()
    features = {
        "parameters": table["params (M)"],
        "flops": table["FLOPs (B)"],
        "family": table["name"].str.extract("^([A-Za-z]+)")[0],
        "data": table["pretrained"].str.partition("_")[0],
    }
    return pd.DataFrame(features), np.log(fit_scores(replace(evidence, fit="likelihood")))
