"""Say what a table that could not be read holds, and what would read it."""

import shlex
from collections import defaultdict
from itertools import combinations

from parwis._util.messages import option, printable, quote, some
from parwis.model.log import Log
from parwis.scores.readers.logs.headers import (
    Twins,
    places_of,
    twins_in,
)
from parwis.scores.readers.logs.roles import could_be_sides, log_roles, makes_sense, possible_sides
from parwis.scores.readers.reading import Reading
from parwis.tables.nested import RECIPES, paths_in
from parwis.tables.table import Table

MOST_SHOWN = 16
_SIDES = "left and right, or winner and loser"
_NUMBERS = "a score, rating, rank, count, left_won, left_points or right_points, or an id"
_WORDS = "an item, user, case, or winner"


def refusal(table: Table, reading: Reading, reason: str) -> ValueError:
    """Give a command only if it has been tried, and the table's own titles say who won."""
    what = f"a file of kind {reading.kind}" if reading.kind else "any known kind of file"
    message = f"{table.path}: the columns do not fit {what}{f', as {reason}' if reason else ''}"
    if not (reading.columns or reading.kind) and (sides := _sides_that_read(table.top, reading)):
        left, right = option("column", f"left={sides[0]}"), option("column", f"right={sides[1]}")
        command = f"parwis scores {shlex.quote(printable(str(table.path)))} {left} {right}"
        return ValueError(f"{message}. If {quote(sides[0])} met {quote(sides[1])}: {command}")
    return ValueError(
        f"{message}. {_columns_by_role(table.top)}. Give each its role with --column ROLE=NAME, "
        "or name a --kind (ratings, ranks or rankings) if each row is one voter's. "
        f"For other shapes, see {RECIPES}"
    )


def dividing_column(table: Table, log: Log) -> str:
    """If one column tells the groups that never met apart, say how to keep one of them."""
    group = log.evidence().groups()[log.answers.a]
    if group.max(initial=0) == 0:
        return ""
    for column, title in enumerate(table.header):
        values = table.cells[column].iloc[log.answers.index]
        if 1 < values.nunique() <= group.max() + 1 and values.groupby(group).nunique().max() == 1:
            where = option("where", f"{title}={values.mode().iloc[0]}")
            return f"Column {quote(title)} tells them apart: keep one with {where}, or"
    return ""


def _sides_that_read(top: Table, reading: Reading) -> list[str] | None:
    """Two columns of the same names; or twin columns that make up an item together."""
    places = places_of(top.header)
    twins = sorted(t for t in twins_in(places) if t.family != "decided" and not t.holds_measures)
    plain: list[tuple[Twins, ...]] = [
        (pair,) for pair in possible_sides(top, places)[:5] if top.numeric_share(pair.first) < 1
    ]
    for parts in plain or [*combinations(twins[:5], 2), *combinations(twins[:5], 3)]:
        joined = top.with_joined([p.first for p in parts]).with_joined([p.second for p in parts])
        sides = {"left": len(top.header), "right": len(top.header) + 1}
        roles = could_be_sides(joined, *sides.values()) and log_roles(joined, sides, reading)
        if roles and "winner" in roles and makes_sense(joined, roles, reading):
            return joined.header[-2:] if top.numeric_share(parts[0].first) < 1 else None
    return None


def _columns_by_role(top: Table) -> str:
    shown, found = range(len(top.header))[:MOST_SHOWN], defaultdict(list)
    sides = possible_sides(top, places_of(top.header))
    sides = [pair for pair in sides if pair.family or top.numeric_share(*pair[:2]) < 1]
    for column in shown:
        roles = _NUMBERS if top.numeric_share(column) > 0.5 else _WORDS
        roles = _SIDES if sides and column in sides[0][:2] else roles
        example = quote(next(filter(None, top.cells[column]), "")[:30])
        if paths := paths_in(top, column):
            found["any role"].append(f"the paths {some(paths, 12)}")
        else:
            title = f" {quote(top.header[column])}" if top.header[column] else ""
            found[roles].append(f"{top.number(column)}{title} (such as {example})")
    parts = [f"{', '.join(columns)} could be {roles}" for roles, columns in found.items()]
    more = len(top.header) - len(shown)
    return "; ".join(parts) + (f"; and there are {more:,} more" if more else "")
