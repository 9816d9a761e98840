"""The paper's claims and ours, each as contrasts that are positive where the claim is right."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from parwis._util.arrays import Flags
from parwis.bench.report.claims import LEVEL, Claim, Finding, claims_table
from parwis.bench.report.statistics import Estimate, mean, weighted

PARWIS = "parwis-markov"
LEADING = (PARWIS, "parwis-least-squares", "parwis-exact")
WORST, RANDOM = "parwis-log-likelihood", ("parwis-random-v-top", "parwis-random")
MEASURES = (*LEADING, WORST, *RANDOM)
BASELINES = ("select", "multisort", "ar", "rucb", "secs")
RIVALS = ("eubo", "thompson", "halving", "winner-stays", "random-pairs", "upper-bound")
SCALES = {"recovery": 100, "true_rank": -1, "reported_rank": -1}  # so that higher is better
ALIKE = 0.9
"""Two orders count as alike from this Kendall's τ."""
POINTS = "points of recovery"

Contrasts = dict[str, Estimate]


class Results:
    """The summary as estimates. A missing one raises LookupError: its claim is then not tested."""

    def __init__(self, summary: pd.DataFrame, plain: Flags, facts: pd.DataFrame) -> None:
        rows, self.facts = summary[plain], facts
        self.datasets = list(rows["dataset"].unique())
        self.budgets = sorted(rows["budget_per_item"].unique())
        self.short = [budget for budget in self.budgets if 2 <= budget <= 7]
        self.separations = dict(zip(facts["dataset"], facts["separation"], strict=True))
        self.sweep: list[str] = []
        if "winner_score" in summary:
            swept = summary.dropna(subset="winner_score")
            rows = pd.concat([rows, swept.assign(dataset=swept["winner_score"].map("x={}".format))])
            points = facts.dropna(subset="winner_score")
            self.sweep = list(points["winner_score"].map("x={}".format))
            self.separations |= dict(zip(self.sweep, points["separation"], strict=True))
        self._cells: dict[Any, Estimate] = {}
        for row, metric in product(rows.to_dict("records"), SCALES):
            key = (row["dataset"], row["algorithm"], row["budget_per_item"], metric)
            scale = SCALES[metric]
            if not np.isnan(row[f"{metric}_se"]):
                self._cells[key] = Estimate(scale * row[metric], {key: scale * row[f"{metric}_se"]})

    def merit(
        self, algorithm: str, metric: str, datasets: Iterable[str], budgets: Iterable[float]
    ) -> Estimate:
        """The mean of a metric, signed so that higher is better."""
        return mean(self._cells[d, algorithm, b, metric] for d, b in product(datasets, budgets))

    def best_baseline(self, metric: str, dataset: str, budgets: Sequence[float]) -> Estimate:
        able = [name for name in BASELINES if (name, metric) != ("select", "reported_rank")]
        merits = [self.merit(name, metric, [dataset], budgets) for name in able]
        return max(merits, key=lambda estimate: estimate.value)

    def lead(self, dataset: str, budgets: Sequence[float], as_ratio: bool) -> Estimate:
        own = self.merit(PARWIS, "recovery", [dataset], budgets)
        best = self.best_baseline("recovery", dataset, budgets)
        return own.log() - best.log() if as_ratio else own - best

    def overall(self, pairs: Iterable[tuple[str, str]]) -> Finding:
        """Each first algorithm against its second, by metric, over all sets and short budgets."""
        scope = self.datasets, self.short
        return _by_recovery(
            {
                f"{a} v {b}, {metric}": self.merit(a, metric, *scope)
                - self.merit(b, metric, *scope)
                for (a, b), metric in product(pairs, SCALES)
            }
        )

    def everywhere(
        self,
        algorithm: str,
        rivals: Iterable[str],
        budgets: Iterable[float],
        metrics: Iterable[str] = tuple(SCALES),
    ) -> Finding:
        return _by_recovery(
            {
                f"{algorithm} v {rival}, {d}, {b:g}n, {metric}": (
                    self.merit(algorithm, metric, [d], [b]) - self.merit(rival, metric, [d], [b])
                )
                for rival, d, b, metric in product(rivals, self.datasets, budgets, metrics)
                if (rival, metric) != ("select", "reported_rank")
            }
        )


def _by_recovery(contrasts: Contrasts) -> Finding:
    recoveries = [estimate for name, estimate in contrasts.items() if name.endswith("recovery")]
    return Finding(contrasts, mean(recoveries), POINTS)


def _beat_best_baseline(r: Results) -> Finding:
    return _by_recovery(
        {
            f"{name}, {d}, {metric}": (
                r.merit(name, metric, [d], r.short) - r.best_baseline(metric, d, r.short)
            )
            for name, d, metric in product(LEADING, r.datasets, SCALES)
        }
    )


def _least_squares_beats_exact(r: Results) -> Finding:
    def recovery(measure: str, dataset: str) -> Estimate:
        return r.merit(f"parwis-{measure}", "recovery", [dataset], r.short)

    contrasts = {d: recovery("least-squares", d) - recovery("exact", d) for d in r.datasets}
    return Finding(contrasts, mean(contrasts.values()), POINTS)


def _largest_at_2n(r: Results, as_ratio: bool) -> Finding:
    leads = {b: mean(r.lead(d, [b], as_ratio) for d in r.datasets) for b in r.short}
    contrasts = {f"2n v {b:g}n": leads[2] - lead for b, lead in leads.items() if b != 2}
    unit = "× its ratio at 3n to 7n" if as_ratio else f"{POINTS} more than at 3n to 7n"
    return Finding(contrasts, mean(contrasts.values()), unit, as_ratio)


def _lead_slope(r: Results, as_ratio: bool) -> Finding:
    contrasts = {}
    scopes = {"across data sets": (r.datasets, r.short), "separation sweep": (r.sweep, [3.0])}
    for name, (datasets, budgets) in scopes.items():
        decades = np.array([-np.log10(max(r.separations[d], 1e-6)) for d in datasets])
        if len(set(decades)) > 2:
            slope = (decades - decades.mean()) / (len(decades) * decades.var())
            contrasts[name] = weighted([r.lead(d, budgets, as_ratio) for d in datasets], slope)
    unit = f"{'× the ratio' if as_ratio else POINTS} for each tenfold fall in Δ12"
    return Finding(contrasts, mean(contrasts.values()), unit, as_ratio)


def _second_phase_gains(r: Results) -> Finding:
    contrasts = {
        d: r.merit(PARWIS, "recovery", [d], [2]) - r.merit(PARWIS, "recovery", [d], [1])
        for d in r.datasets
    }
    return Finding(contrasts, mean(contrasts.values()), POINTS)


def _fits_agree(r: Results) -> Finding:
    facts = r.facts[r.facts["dataset"].isin(r.datasets)].dropna(subset="fit_agreement")
    taus = dict(zip(facts["dataset"], facts["fit_agreement"], strict=True))
    contrasts = {f"{name}, τ − {ALIKE}": Estimate(tau - ALIKE) for name, tau in taus.items()}
    return Finding(contrasts, mean(map(Estimate, taus.values())), "mean of each set's lowest τ")


def _optimist_against(r: Results, rivals: Sequence[str]) -> Finding:
    def recovery(name: str) -> Estimate:
        return r.merit(name, "recovery", r.datasets, [2, 5])

    contrasts = {f"optimist v {name}": recovery("optimist") - recovery(name) for name in rivals}
    best = max(map(recovery, rivals), key=lambda estimate: estimate.value)
    unit = f"× {'the best one' if len(rivals) > 1 else 'PARWiS'}'s mean recovery at 2n and 5n"
    return Finding(contrasts, recovery("optimist").log() - best.log(), unit, is_log=True)


CLAIMS = {
    "1": Claim(
        "markov is the best measure overall",
        lambda r: r.overall((PARWIS, other) for other in MEASURES[1:]),
    ),
    "1b": Claim("least-squares finds the winner more often than exact", _least_squares_beats_exact),
    "2": Claim("markov, least-squares and exact each beat the best baseline", _beat_best_baseline),
    "3": Claim(
        "log-likelihood is the worst measure",
        lambda r: r.overall((other, WORST) for other in MEASURES if other != WORST),
    ),
    "4": Claim("random-v-top beats random", lambda r: r.overall([RANDOM])),
    "5": Claim(
        "PARWiS beats every baseline on every metric, data set and budget",
        lambda r: r.everywhere(PARWIS, BASELINES, [b for b in r.budgets if b <= 7]),
    ),
    "6a": Claim("Its lead is largest at 2n, as a difference", lambda r: _largest_at_2n(r, False)),
    "6b": Claim("Its lead is largest at 2n, as a ratio", lambda r: _largest_at_2n(r, True)),
    "7a": Claim("Its lead grows as Δ12 shrinks, as a difference", lambda r: _lead_slope(r, False)),
    "7b": Claim("Its lead grows as Δ12 shrinks, as a ratio", lambda r: _lead_slope(r, True)),
    "8": Claim(
        "SELECT finds the winner with fewer comparisons than AR",
        lambda r: r.everywhere("select", ["ar"], r.budgets, ["recovery"]),
    ),
    "9a": Claim("Phase 2 gives a marked gain from n to 2n", _second_phase_gains),
    "9b": Claim(
        "The lead holds at long budgets",
        lambda r: r.everywhere(PARWIS, BASELINES, [b for b in r.budgets if b >= 10]),
    ),
    "10": Claim("Spectral, maximum-likelihood and least-squares scores rank alike", _fits_agree),
    "A": Claim(
        "The optimist finds the winner more often than PARWiS",
        lambda r: _optimist_against(r, [PARWIS]),
    ),
    "B": Claim(
        "The optimist is never behind PARWiS or its baselines, at 2, 3, 5, 10 or 25n",
        lambda r: r.everywhere("optimist", (PARWIS, *BASELINES), (2, 3, 5, 10, 25)),
        family="B",  # a larger family would make it easier to pass
        never_behind=True,
    ),
    "C": Claim(
        "The optimist finds the winner more often than each strong rival",
        lambda r: _optimist_against(r, RIVALS),
    ),
}


def winner_claims(summary: pd.DataFrame, plain: Flags, facts: pd.DataFrame) -> pd.DataFrame:
    return claims_table(CLAIMS, Results(summary, plain, facts), LEVEL / len(CLAIMS))
