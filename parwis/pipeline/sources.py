"""Turn a data set's source into the truth that simulations run on."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from parwis import plugins
from parwis.arrays import Floats
from parwis.data.evidence import Evidence
from parwis.data.fit import least_squares, maximum_likelihood, softened, spectral
from parwis.data.options import MAX_RATED_ITEMS, Reading
from parwis.data.read import Field, read_field, to_field
from parwis.data.write import csv_text
from parwis.files import locate
from parwis.metrics import merits

AGREEMENT_UP_TO = 200


def call_converter(name: str, source: dict[str, Any]) -> Any:
    function = plugins.load(source["function"])
    lists = [list(map(Path, json.loads(Path(m).read_text("utf-8")))) for m in source["downloaded"]]
    return function(*lists, **plugins.bind(function, source["parameters"], name, len(lists)))


def convert(name: str, source: dict[str, Any], truth: str) -> tuple[str, Floats, dict[str, Any]]:
    """Give the scores as CSV, the truth, and the facts for datasets.csv."""
    if "function" in source:
        try:
            field = to_field(call_converter(name, source), Reading(), name)
        except Exception as error:
            raise ValueError(plugins.describe(error)) from error
    else:
        field = read_field(_shown(source["file"]), Reading.check(source.get("read", {})))
        if source.get("matrix"):
            evidence = read_field(_shown(source["matrix"]), Reading(kind="matrix")).evidence
            assert evidence is not None
            if set(evidence.items) != set(field.scores.index):
                raise ValueError(f"{source['matrix']} and {source['file']} name different items")
            field = Field(field.scores[evidence.items], evidence)

    scores = field.scores / field.scores.max()
    values = scores.to_numpy() if truth == "fit" else _empirical(name, field)
    second, best = np.argsort(merits(values))[-2:]
    chance = 1 / (1 + values[second] / values[best]) if truth == "fit" else values[best, second]
    about = {"items": len(scores), "separation": (chance - 0.5) ** 2}
    if field.evidence is not None and len(scores) <= AGREEMENT_UP_TO:
        about["fit_agreement"] = _fit_agreement(field.evidence)
    ranked = scores.sort_values(ascending=False, kind="stable")
    return csv_text(ranked.reset_index()), values, about


def _shown(name: str) -> Path:
    """Messages name a user's file as the user did."""
    return Path(name) if Path(name).exists() else locate(name)


def _empirical(name: str, field: Field) -> Floats:
    """The observed win rates. A pair that never met takes the fit's probability."""
    if field.evidence is None:
        raise ValueError(f"truth=empirical needs comparisons, and {name} has only scores")
    if len(field.scores) > MAX_RATED_ITEMS:
        raise ValueError(f"truth=empirical is limited to {MAX_RATED_ITEMS:,} items; see {name}")
    scores, observed = field.scores.to_numpy(), field.evidence.matrix()
    return np.where(np.isnan(observed), scores[:, None] / (scores[:, None] + scores), observed)


def _fit_agreement(evidence: Evidence) -> float:
    """The lowest Kendall's τ between the spectral, maximum-likelihood and least-squares orders."""
    soft, upper = softened(evidence), np.triu_indices(len(evidence.items), 1)
    fits = [spectral(soft), maximum_likelihood(soft), least_squares(evidence)]
    signs = np.array([np.sign(logs[:, None] - logs)[upper] for logs in fits])
    return float((signs @ signs.T).min() / signs.shape[1])
