"""Logs in which each row names the best of several items."""

import re
from collections import defaultdict

import numpy as np
import pandas as pd

from parwis.io.logs import headers
from parwis.io.logs.rows import Roles, circumstances
from parwis.io.table import Table
from parwis.io.write import unguarded
from parwis.model.choices import PAIR
from parwis.model.log import Log

_SERIES = re.compile(f"(loser|{headers.NOUN})(\\d|[a-h])")


def set_roles(header: list[str], given: Roles) -> Roles | None:
    """A winner beside `loser_1, loser_2, …`, or beside three or more of `option_1, option_2, …`."""
    places, series = headers.places_of(header), defaultdict(list)
    for name, column in sorted(places.items()):
        if found := _SERIES.fullmatch(name):
            series[found[1]].append(column)
    columns = next(
        (c for noun, c in series.items() if len(c) > (1 if noun == "loser" else 2)), None
    )
    named = {"winner": f"{headers.WINNER} best", "judge": headers.JUDGE, "case": headers.CASE}
    found_roles = {role: headers.first_named(places, names) for role, names in named.items()}
    roles = {role: column for role, column in (found_roles | given).items() if column is not None}
    if columns is None or "winner" not in roles or not given.keys() <= {*named, "count"}:
        return None
    noun = "loser" if columns is series.get("loser") else "item"
    return roles | {f"{noun} {place}": column for place, column in enumerate(columns, 1)}


def read_sets(table: Table, roles: Roles) -> Log:
    """A set may leave some of its columns empty."""
    columns = [column for role, column in roles.items() if role.startswith(("loser ", "item "))]
    table.names(roles["winner"])  # refuses an empty one
    codes, texts = table.distinct(roles["winner"], *columns)
    winner, others = codes[0], codes[1:].T
    is_winner, is_filled = others == winner[:, None], np.take([*map(bool, texts)], others)
    if "item 1" in roles:
        table.require(is_winner.any(axis=1), roles["winner"], "is none of the items on its row")
    row, place = np.nonzero(is_filled & ~is_winner)
    losers = np.bincount(row, minlength=len(table))[row]
    answers = pd.DataFrame(circumstances(table, roles), index=range(len(table))).iloc[row]
    answers = answers.assign(a=winner[row], b=others[row, place], outcome=1.0, ordered=False)
    answers = answers.assign(
        count=answers["count"] / losers, question=np.where(losers > 1, row, PAIR)
    )
    if "tie" in (places := headers.places_of(table.header)):  # a study of groups may be told pairs
        is_tie = table.cells[places["tie"]].str.lower().isin(["true", "1"]).to_numpy()[row]
        answers["outcome"] = np.where(is_tie & (losers == 1), 0.5, 1.0)
    return Log(list(map(unguarded, texts)), answers).rows(answers["count"].to_numpy() > 0)
