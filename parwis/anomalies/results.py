"""The anomaly experiment's tables, with the poster's Wilcoxon tests beside ours."""

from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from parwis.pipeline.cells import Cell
from parwis.pipeline.summary import load_runs, mean_and_error
from parwis.report.verdicts import LEVEL, holm, tally

RIVALS = ("aad", "omd-lin", "omd-llh", "ojr-mo", "ojr-all")
POSTER = {
    ("precision", "benchmark"): (0.015, 0.5, 0.5, 0.005, 0.008),
    ("precision", "clustered"): (0.003, 0.007, 0.027, 0.003, 0.003),
    ("effort", "benchmark"): (0.001, 0.010, 0.024, 0.0001, 0.014),
    ("effort", "clustered"): (0.027, 0.007, 0.012, 0.004, 0.004),
}
"""The p-values that Lamba & Akoglu's poster gives for OJRank being better than each rival."""
BETTER = {"precision": 1, "effort": -1}
CLAIMS = {
    "O1": ("OJRank lowers effort against every rival", "ojrank", RIVALS, ["effort"], None),
    "O2": (
        "OJRank raises precision against every rival on the clustered sets",
        *("ojrank", RIVALS, ["precision"], "clustered"),
    ),
    "O3": ("OJRank beats no feedback on both metrics", "ojrank", ["no-feedback"], BETTER, None),
}


def anomaly_tables(folder: Path, cells: list[Cell]) -> dict[str, pd.DataFrame]:
    rows, timings, curves, plain = [], [], [], []
    for cell in cells:
        runs, swept = load_runs(folder, cell), cell.data.swept | cell.swept
        keys = {"dataset": cell.data.name, "algorithm": cell.algorithm}
        found = runs["found"]
        facts = {"family": cell.data.dataset.family or "own", "rounds": found.shape[1]}
        rows.append(keys | facts | mean_and_error(runs, BETTER) | swept)
        timings.append(keys | mean_and_error(runs, ["update_ms"]) | swept)
        curve = {"round": 1 + np.arange(found.shape[1]), "found": found.mean(axis=0)}
        curves.append(pd.DataFrame(keys | curve | {"found_se": pd.DataFrame(found).sem()} | swept))
        plain.append(not swept)
    summary = pd.DataFrame(rows)
    means = summary[np.array(plain)]
    return {
        "summary.csv": summary,
        "timing.csv": pd.DataFrame(timings),
        "curves/found.csv": pd.concat(curves),
        "wilcoxon.csv": _beside_the_poster(means),
        "claims.csv": _claims(means),
    }


def _gains(means: pd.DataFrame, own: str, rival: str, metric: str, family: str | None) -> pd.Series:
    """By how much `own` is better, on each data set that both ran on."""
    rows = means if family is None else means[means["family"] == family]
    ours, theirs = (rows[rows["algorithm"] == a].set_index("dataset")[metric] for a in (own, rival))
    return (BETTER[metric] * (ours - theirs)).dropna().round(12)


def _p_value(gains: pd.Series, alternative: str) -> float:
    from scipy.stats import wilcoxon  # slow to import, and most experiments do not need it

    return float(wilcoxon(gains, alternative=alternative).pvalue) if gains.any() else 1.0


def _beside_the_poster(means: pd.DataFrame) -> pd.DataFrame:
    rows = [
        (metric, family, rival, len(gains), gains.mean(), _p_value(gains, "greater"), theirs)
        for (metric, family), p_values in POSTER.items()
        for rival, theirs in zip(RIVALS, p_values, strict=True)
        if len(gains := _gains(means, "ojrank", rival, metric, family))
    ]
    names = ["metric", "family", "rival", "sets", "mean_gain", "p_ours", "p_poster"]
    return pd.DataFrame(rows, columns=names)


def _claims(means: pd.DataFrame) -> pd.DataFrame:
    """Each claim is its own Holm family: with so few sets, a larger one could reject nothing."""
    from scipy.stats import t

    rows = []
    for claim, (statement, own, rivals, metrics, family) in CLAIMS.items():
        row: dict[str, Any] = {"claim": claim, "statement": statement, "verdict": "not tested"}
        gains = {
            f"{own} v {rival}, {metric}": _gains(means, own, rival, metric, family)
            for metric, rival in product(metrics, rivals)
        }
        if all(len(gain) > 1 for gain in gains.values()):
            better, worse = (
                holm(np.array([_p_value(gain, side) for gain in gains.values()]))
                for side in ("greater", "less")
            )
            by_set = pd.DataFrame(gains).iloc[:, : len(rivals)].mean(axis=1)
            value, reach = by_set.mean(), t.ppf(1 - LEVEL / 2, len(by_set) - 1) * by_set.sem()
            worst = min(gains, key=lambda name: gains[name].mean())
            row |= {"value": value, "low": value - reach, "high": value + reach}
            row["unit"] = f"gain in {next(iter(metrics))}"
            row["worst"] = f"{worst}: {gains[worst].mean():+.3f}"
            row |= tally(better.astype(int) - worse)
        rows.append(row)
    return pd.DataFrame(rows)
