"""Comparison logs: who met whom, and how each row says who won."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from parwis._util.arrays import Floats, Ints
from parwis._util.messages import quote, warn
from parwis._util.names import plain
from parwis.io.numbers import parse_numbers
from parwis.io.table import Table
from parwis.io.write import unguarded

MAX_ITEMS = 1_000_000

_TIE_WORDS = "tie tied draw equal same both neither bothbad both_bad both_good no_preference"
_TIES = {prefix + word: 0.5 for word in _TIE_WORDS.split() for prefix in ("", "tie_")}
_SIDES = {"left": 1.0, "right": 0.0, "first": 1.0, "second": 0.0, "model_a": 1.0, "model_b": 0.0}
_SHORT_SIDES = {"a": 1.0, "b": 0.0, "l": 1.0, "r": 0.0, "1": 1.0, "2": 0.0}
_FLAGS: dict[Any, float] = dict.fromkeys([1, "true", "yes", "y", "t"], 1.0)
_FLAGS |= dict.fromkeys([0, "false", "no", "n", "f"], 0.0)


class Log(NamedTuple):
    items: list[str]
    a: Ints
    b: Ints
    outcome: Floats  # what a scored: 1, ½ or 0
    repeats: Floats


def read_log(table: Table, roles: dict[str, int]) -> Log:
    sides = ("winner", "loser") if "loser" in roles else ("left", "right")
    (a, b), items = table.names(roles[sides[0]], roles[sides[1]])
    if len(items) > MAX_ITEMS:
        raise ValueError(f"{table.path}: {len(items):,} items; a log's limit is {MAX_ITEMS:,}")
    if "loser" in roles:
        outcome: Floats = np.ones(len(table))
    elif "left_won" in roles:
        outcome = _flags(table, roles["left_won"], {0.5: 0.5, **_TIES})
    else:
        outcome = _winners(table, roles, items, a, b)
    if "tie" in roles:
        outcome[_flags(table, roles["tie"], {"": 0.0, "tie": 1.0, "x": 1.0}) == 1] = 0.5

    repeats = np.ones(len(table))
    if "count" in roles:
        repeats = table.numbers(roles["count"])[0]
        table.require((repeats >= 0) & (repeats < 1e12), roles["count"], "is not a count")
    if (alone := a == b).any():
        problem = f"an item meets itself; left out every such row ({alone.sum():,})"
        warn(table.place(int(np.argmax(alone)), roles[sides[1]]), problem)
    return Log(items, a[~alone], b[~alone], outcome[~alone], repeats[~alone])


def _flags(table: Table, column: int, more: dict[Any, float]) -> Floats:
    (codes,), texts = table.distinct(column)
    meanings = _FLAGS | more
    numbers = parse_numbers(pd.Series(texts, dtype="str"), None, commas_likely=True)
    keys = [text.casefold() if np.isnan(x) else x for text, x in zip(texts, numbers, strict=True)]
    values = np.array([meanings.get(key, np.nan) for key in keys])[codes]
    table.require(~np.isnan(values), column, "is neither 1 nor 0, true nor false")
    return np.asarray(values)


def _winners(table: Table, roles: dict[str, int], items: list[str], a: Ints, b: Ints) -> Floats:
    """The winner column holds names, or else sides. Names go first: an item may be called A."""
    column = roles["winner"]
    (codes,), texts = table.distinct(column)
    texts = [unguarded(text) for text in texts]

    def meaning(words: dict[str, float]) -> Floats:
        keywords = [plain(text) if text[:1].isalpha() else text for text in texts]
        return np.asarray(np.take([words.get(word, np.nan) for word in keywords], codes))

    by_name: Floats = meaning(_TIES)
    for spelling in (str.casefold, str):
        numbers = pd.factorize(pd.Series([spelling(text) for text in (*items, *texts)]))[0]
        named = numbers[len(items) :][codes]
        by_name[named == numbers[a]], by_name[named == numbers[b]] = 1.0, 0.0
    if not np.isnan(by_name).any():
        return by_name

    headings = {plain(table.header[roles["left"]]): 1.0, plain(table.header[roles["right"]]): 0.0}
    by_side = meaning(_TIES | _SIDES | _SHORT_SIDES | headings)
    # Where A and B are items too, a column of As and Bs with a slip in it must not pass for sides.
    names_fit = np.mean(~np.isnan(by_name[by_side != 0.5])) if (by_side != 0.5).any() else 0
    if not np.isnan(by_side).any() and (names_fit < 0.5 or not set(texts) & set(items)):
        return by_side

    outcome = np.where(np.isnan(by_name), meaning(_SIDES | headings), by_name)
    if np.isnan(outcome).any():
        guess = by_side if np.isnan(by_side).sum() in range(1, np.isnan(outcome).sum()) else outcome
        row = int(np.argmax(np.isnan(guess)))
        problem = (
            f"{quote(texts[codes[row]])} is not {quote(items[a[row]])}, {quote(items[b[row]])}, "
            "a side or a tie"
        )
        if set(texts) <= {"0", "1"}:
            problem += (
                f"; if 1 means that the left won, say --column left_won={table.header[column]}"
            )
        raise table.fault(row, column, problem)
    return outcome
