"""Fit what a reader or a converter found, and warn of what makes the fit doubtful."""

import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
import pandas as pd

from parwis._util.arrays import Flags, Ints
from parwis._util.messages import some, warn
from parwis.io.logs import Log
from parwis.io.options import MAX_RATED_ITEMS, Reading
from parwis.model.ballots import Ballots
from parwis.model.evidence import Evidence
from parwis.model.fit import fit_scores

MAX_RATED_PAIRS = 50_000_000_000

Contents: TypeAlias = pd.Series | Log | Evidence | Ballots


@dataclass(frozen=True)
class Fitted:
    """Items with their scores, and what the scores were fitted to."""

    scores: pd.Series
    evidence: Evidence | None = None
    ballots: Ballots | None = None


def fit_contents(contents: Contents, reading: Reading, source: str) -> Fitted:
    """Fit what a reader or a converter found."""
    if isinstance(contents, pd.Series):
        if len(contents) < 2 or not (np.isfinite(contents) & (contents > 0)).all():
            raise ValueError(f"{source}: at least two items are needed, with finite scores above 0")
        return Fitted(contents.astype(float).rename("score").rename_axis("item"))
    ballots = None
    if isinstance(contents, Ballots):
        ballots = _within_limits(contents, reading, source)
        evidence = ballots.evidence()
    elif reading.top is not None:
        raise ValueError(f"{source}: --top applies only to ratings and rankings")
    else:
        evidence = Evidence.of_answers(*contents) if isinstance(contents, Log) else contents
    if not len(evidence.first):
        raise ValueError(f"{source}: no two items were compared")

    group = evidence.groups()
    if group.max() > 0:
        kept = _largest_group(evidence.items, group, reading.largest_group, source)
        evidence, ballots = evidence.among(kept), ballots and ballots.among(kept)
    _warn_of_oddities(evidence, source)
    index = pd.Index(evidence.items, name="item", dtype="str")
    return Fitted(pd.Series(fit_scores(evidence), index, name="score"), evidence, ballots)


def _within_limits(ballots: Ballots, reading: Reading, source: str) -> Ballots:
    rated = ballots.counts() > 0
    if not rated.all():
        warn(source, f"left out, as nobody rated them: {some(np.array(ballots.items)[~rated])}")
        ballots = ballots.among(rated)
    n, top = len(ballots.items), reading.top or MAX_RATED_ITEMS
    if n > top:
        if reading.top is None:
            warn(source, f"kept the {top:,} most rated of {n:,} items, the limit; see --top")
        ballots = ballots.most_rated(top)
    if ballots.pair_count() > MAX_RATED_PAIRS:
        raise ValueError(
            f"{source}: {ballots.pair_count():,} rated pairs; the limit is {MAX_RATED_PAIRS:,}. "
            "Keep fewer items with --top"
        )
    return ballots


def _largest_group(items: list[str], group: Ints, allowed: bool, source: str) -> Flags:
    sizes, names = np.bincount(group), np.array(items, object)
    ranked = np.argsort(-sizes, kind="stable")
    if not allowed:
        shown = "; ".join(f"({some(names[group == label], 4)})" for label in ranked[:4])
        raise ValueError(
            f"{source}: the items fall into {len(sizes):,} groups that never met: {shown}"
            f"{'; …' if len(sizes) > 4 else ''}. Keep the largest with --largest-group"
        )
    warn(source, f"kept the largest group, and left out {some(names[group != ranked[0]])}")
    return np.asarray(group == ranked[0])


def _warn_of_oddities(evidence: Evidence, source: str) -> None:
    names = np.array(evidence.items, object)
    wins = evidence.totals(evidence.wins, evidence.losses)
    losses = evidence.totals(evidence.losses, evidence.wins)
    findings = [
        f"{some(names[none], 20)} never {verb}"
        for verb, none in (("lost", losses == 0), ("won", wins == 0))
        if none.any()
    ]
    if not findings and not (evidence.wins.all() and evidence.losses.all()):
        component = evidence.strong_components()
        if component.max() > 0:
            smallest = names[component == np.argmin(np.bincount(component))]
            findings = [f"results between {some(smallest)} and the rest all went one way"]
    if findings:
        warn(source, f"{'; '.join(findings)}: the data bound such scores on one side only")
    warn_of_lookalikes(evidence.items, source)


def warn_of_lookalikes(names: list[str], source: object) -> None:
    spellings = defaultdict(list)
    for name in names:
        spellings[unicodedata.normalize("NFKC", name).casefold().rstrip(".")].append(name)
    if alike := [name for same in spellings.values() if len(same) > 1 for name in same]:
        warn(source, f"kept apart, though they differ only in case or form: {some(alike, 6)}")
