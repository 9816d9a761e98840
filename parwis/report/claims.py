"""The paper's claims and ours, each as contrasts that are positive where the claim is right."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from parwis.arrays import Flags
from parwis.report.verdicts import LEVEL, Estimate, holm, mean, tally, weighted

PARWIS = "parwis-markov"
LEADING = (PARWIS, "parwis-least-squares", "parwis-exact")
MEASURES = (*LEADING, "parwis-log-likelihood", "parwis-random-v-top", "parwis-random")
BASELINES = ("select", "multisort", "ar", "rucb", "secs")
RIVALS = ("eubo", "thompson", "halving", "winner-stays", "random-pairs")
DIRECTIONS = {"recovery": 1, "true_rank": -1, "reported_rank": -1}
ALIKE = 0.9
"""Two orders count as alike from this Kendall's τ."""
POINTS = "points of recovery"

Contrasts = dict[str, Estimate]


@dataclass(frozen=True)
class Finding:
    contrasts: Contrasts
    measured: Estimate
    unit: str = POINTS
    is_log: bool = False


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
        for row, metric in product(rows.to_dict("records"), DIRECTIONS):
            key = (row["dataset"], row["algorithm"], row["budget_per_item"], metric)
            scale = 100 if metric == "recovery" else -1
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
                for (a, b), metric in product(pairs, DIRECTIONS)
            }
        )

    def everywhere(
        self,
        algorithm: str,
        rivals: Iterable[str],
        budgets: Iterable[float],
        metrics: Iterable[str] = tuple(DIRECTIONS),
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
    return Finding(contrasts, mean(e for name, e in contrasts.items() if name.endswith("recovery")))


def _beat_best_baseline(r: Results) -> Finding:
    return _by_recovery(
        {
            f"{name}, {d}, {metric}": (
                r.merit(name, metric, [d], r.short) - r.best_baseline(metric, d, r.short)
            )
            for name, d, metric in product(LEADING, r.datasets, DIRECTIONS)
        }
    )


def _largest_at_2n(r: Results, as_ratio: bool) -> Finding:
    leads = {b: mean(r.lead(d, [b], as_ratio) for d in r.datasets) for b in r.short}
    contrasts = {f"2n v {b:g}n": leads[2] - lead for b, lead in leads.items() if b != 2}
    unit = "× its ratio at 3n to 7n" if as_ratio else f"{POINTS} more than at 3n to 7n"
    return Finding(contrasts, mean(contrasts.values()), unit, as_ratio)


def _grows_as_gap_shrinks(r: Results, as_ratio: bool) -> Finding:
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
    return Finding(contrasts, mean(contrasts.values()))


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


NEVER_BEHIND = "B"
CLAIMS: dict[str, tuple[str, Callable[[Results], Finding]]] = {
    "1": (
        "markov is the best measure overall",
        lambda r: r.overall((PARWIS, other) for other in MEASURES[1:]),
    ),
    "2": ("markov, least-squares and exact each beat the best baseline", _beat_best_baseline),
    "3": (
        "log-likelihood is the worst measure",
        lambda r: r.overall((other, MEASURES[3]) for other in MEASURES if other != MEASURES[3]),
    ),
    "4": ("random-v-top beats random", lambda r: r.overall([(MEASURES[4], MEASURES[5])])),
    "5": (
        "PARWiS beats every baseline on every metric, data set and budget",
        lambda r: r.everywhere(PARWIS, BASELINES, [b for b in r.budgets if b <= 7]),
    ),
    "6a": ("Its lead is largest at 2n, as a difference", lambda r: _largest_at_2n(r, False)),
    "6b": ("Its lead is largest at 2n, as a ratio", lambda r: _largest_at_2n(r, True)),
    "7a": (
        "Its lead grows as Δ12 shrinks, as a difference",
        lambda r: _grows_as_gap_shrinks(r, False),
    ),
    "7b": ("Its lead grows as Δ12 shrinks, as a ratio", lambda r: _grows_as_gap_shrinks(r, True)),
    "8": (
        "SELECT finds the winner with fewer comparisons than AR",
        lambda r: r.everywhere("select", ["ar"], r.budgets, ["recovery"]),
    ),
    "9a": ("Phase 2 gives a marked gain from n to 2n", _second_phase_gains),
    "9b": (
        "The lead holds at long budgets",
        lambda r: r.everywhere(PARWIS, BASELINES, [b for b in r.budgets if b >= 10]),
    ),
    "10": ("Spectral, maximum-likelihood and least-squares scores rank alike", _fits_agree),
    "A": (
        "The optimist finds the winner more often than PARWiS",
        lambda r: _optimist_against(r, [PARWIS]),
    ),
    NEVER_BEHIND: (
        "The optimist is never behind PARWiS or its baselines, at 2, 3, 5, 10 or 25n",
        lambda r: r.everywhere("optimist", (PARWIS, *BASELINES), (2, 3, 5, 10, 25)),
    ),
    "C": (
        "The optimist finds the winner more often than each strong rival",
        lambda r: _optimist_against(r, RIVALS),
    ),
}


def claims_table(summary: pd.DataFrame, plain: Flags, facts: pd.DataFrame) -> pd.DataFrame:
    results, findings = Results(summary, plain, facts), {}
    for claim, (_, find) in CLAIMS.items():
        try:
            findings[claim] = find(results)
        except LookupError:
            continue
    # "Never behind" is corrected on its own: a larger family would make it easier to pass.
    others = {claim: finding for claim, finding in findings.items() if claim != NEVER_BEHIND}
    signs = _signs(others) | _signs({c: f for c, f in findings.items() if c not in others})

    rows, z = [], ndtri(1 - LEVEL / 2 / len(CLAIMS))
    for claim, (statement, _) in CLAIMS.items():
        row: dict[str, Any] = {"claim": claim, "statement": statement, "verdict": "not tested"}
        if finding := findings.get(claim):
            row |= _measurement(finding, z) | tally(signs[claim])
            if claim == NEVER_BEHIND:
                row["verdict"] = "fails" if row["against"] else "holds"
        rows.append(row)
    return pd.DataFrame(rows)


def _signs(findings: dict[str, Finding]) -> dict[str, list[float]]:
    tests = [(claim, e) for claim, finding in findings.items() for e in finding.contrasts.values()]
    significant = holm(np.array([estimate.p_value for _, estimate in tests]))
    signs: dict[str, list[float]] = {claim: [] for claim in findings}
    for (claim, estimate), counts in zip(tests, significant, strict=True):
        signs[claim].append(np.sign(estimate.value) * counts)
    return signs


def _measurement(finding: Finding, z: float) -> dict[str, Any]:
    measured = finding.measured
    reach = z * measured.error or np.nan
    values = measured.value + np.array([0, -reach, reach])
    value, low, high = np.exp(values) if finding.is_log else values
    name, worst = min(finding.contrasts.items(), key=lambda c: c[1].value / (c[1].error or 1))
    case = f"{name}: {worst.value:+.2f}"
    return {"value": value, "low": low, "high": high, "unit": finding.unit, "worst": case}
