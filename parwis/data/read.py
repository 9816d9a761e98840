"""Read any supported kind of file into items with BTL scores."""

import unicodedata
import warnings
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from parwis.arrays import Flags, Floats, Ints
from parwis.data import preflib
from parwis.data.ballots import Ballots
from parwis.data.columns import is_known_header, is_movielens, is_square, named_kind
from parwis.data.evidence import Evidence
from parwis.data.fit import WIDEST_LOG_RANGE, fit_scores
from parwis.data.formats import format_of
from parwis.data.intervals import score_intervals
from parwis.data.logs import Log, read_log
from parwis.data.options import MAX_RATED_ITEMS, Reading
from parwis.data.table import Table, plain, read_table
from parwis.data.wide import read_matrix, read_wide
from parwis.messages import some

MAX_RATED_PAIRS = 50_000_000_000

Contents: TypeAlias = pd.Series | Log | Evidence | Ballots


@dataclass(frozen=True)
class Field:
    """Items with their scores, and what the scores were fitted to."""

    scores: pd.Series
    evidence: Evidence | None = None
    ballots: Ballots | None = None


def read_scores(
    path: str | Path, *, intervals: bool = False, **options: Any
) -> pd.Series | pd.DataFrame:
    """Give the BTL scores of a file's items, best first and relative to the best.

    The file holds scores, a comparison log, ratings, rankings or a matrix. With `intervals`, the
    result is a DataFrame with `score`, `low` and `high`. docs/own-data.md lists the options.
    """
    field = read_field(Path(path), Reading.check(options))
    scores = field.scores / field.scores.max()
    # Equals keep the file's order, whatever rounding did to them.
    order = np.argsort(-np.log(scores.to_numpy()).round(9), kind="stable")
    if not intervals:
        return scores.iloc[order]
    try:
        low, high = score_intervals(scores.to_numpy(), field.evidence, field.ballots)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None
    return scores.to_frame().assign(low=low, high=high).iloc[order]


def read_field(path: Path, reading: Reading) -> Field:
    return to_field(read_contents(path, reading), reading, str(path))


def read_contents(path: Path, reading: Reading) -> Contents:
    if format_of(path) in preflib.SUFFIXES:
        return preflib.read_preflib(path, reading.encoding)
    table = read_table(path, reading, lambda row: is_known_header(row, reading))
    for name in reading.columns.values():
        table.column(name)
    kind, roles = named_kind(table.header, reading) or (None, {})
    if is_movielens(table):
        table, kind, roles = table.headerless(), "ratings", {"user": 0, "item": 1, "rating": 2}
    if not len(table):
        raise ValueError(f"{path}: no rows under the header {some(table.header)}")
    for column in roles.values():
        if table.header[column]:
            table.column(table.header[column])  # refuses a name that stands twice
    if kind == "scores":
        return _scores(table, roles, reading.scale)
    if reading.scale is not None:
        raise ValueError(f"{path}: --scale applies only to a file of scores, with item,score")
    if kind == "log":
        return read_log(table, roles)
    if kind == "ratings":
        return _long_ratings(table, roles, reading.missing)
    if reading.kind == "matrix" or (reading.kind is None and is_square(table)):
        return read_matrix(table)
    return read_wide(table, reading)


def to_field(contents: Contents, reading: Reading, source: str) -> Field:
    """Fit what a reader or a converter found."""
    if isinstance(contents, pd.Series):
        if len(contents) < 2 or not (np.isfinite(contents) & (contents > 0)).all():
            raise ValueError(f"{source}: at least two items are needed, with finite scores above 0")
        return Field(contents.astype(float).rename("score").rename_axis("item"))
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
    return Field(pd.Series(fit_scores(evidence), index, name="score"), evidence, ballots)


def _warn(source: object, text: str) -> None:
    warnings.warn(f"{source}: {text}", stacklevel=2)


def _scores(table: Table, roles: dict[str, int], scale: str | None) -> pd.Series:
    (codes,), items = table.names(roles["item"])
    table.require(codes == np.arange(len(codes)), roles["item"], "is listed twice")
    column = roles["score"]
    values, title = table.numbers(column)[0], plain(table.header[column])
    implied = {"elo": "elo", "elo_rating": "elo", "logit": "logit", "log_score": "logit"}.get(title)
    if scale is None and title == "rating":
        raise ValueError(f'{table.path}: say what "rating" is with --scale elo, logit or btl')
    if (scale or implied) in ("elo", "logit"):
        logs = (values - values.max()) * (np.log(10) / 400 if (scale or implied) == "elo" else 1)
        table.require(logs >= -WIDEST_LOG_RANGE, column, "is too far below the best to hold")
        return pd.Series(np.exp(logs), items)
    table.require(values > 0, column, "is not above 0; for logits or Elo ratings, give a --scale")
    if scale is None and 500 < values.min() <= values.max() < 3000:
        _warn(table.path, "read as BTL scores; if these are Elo ratings, say --scale elo")
    return pd.Series(values, items)


def _long_ratings(table: Table, roles: dict[str, int], missing: float | None) -> Ballots:
    (voter,), users = table.names(roles["user"])
    _warn_of_lookalikes(users, table.path)
    (item,), items = table.names(roles["item"])
    value: Floats = table.numbers(roles["rating"], blanks=True)[0]
    rated = ~np.isnan(value) & (value != missing)
    return Ballots.of(items, voter[rated], item[rated], value[rated], ordinal=False)


def _within_limits(ballots: Ballots, reading: Reading, source: str) -> Ballots:
    rated = ballots.counts() > 0
    if not rated.all():
        _warn(source, f"left out, as nobody rated them: {some(np.array(ballots.items)[~rated])}")
        ballots = ballots.among(rated)
    n, top = len(ballots.items), reading.top or MAX_RATED_ITEMS
    if n > top:
        if reading.top is None:
            _warn(source, f"kept the {top:,} most rated of {n:,} items, the limit; see --top")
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
    _warn(source, f"kept the largest group, and left out {some(names[group != ranked[0]])}")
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
        circle = evidence.circles()
        if circle.max() > 0:
            smallest = names[circle == np.argmin(np.bincount(circle))]
            findings = [f"results between {some(smallest)} and the rest all went one way"]
    if findings:
        _warn(source, f"{'; '.join(findings)}: the data bound such scores on one side only")
    _warn_of_lookalikes(evidence.items, source)


def _warn_of_lookalikes(names: list[str], source: object) -> None:
    spellings = defaultdict(list)
    for name in names:
        spellings[unicodedata.normalize("NFKC", name).casefold().rstrip(".")].append(name)
    if alike := [name for same in spellings.values() if len(same) > 1 for name in same]:
        _warn(source, f"kept apart, though they differ only in case or form: {some(alike, 6)}")
