"""Tell which kind a file is, on positive evidence only, and read it as that."""

import shlex
from collections import defaultdict
from itertools import combinations

import numpy as np

from parwis._util.messages import option, printable, quote, some
from parwis.model.log import Log
from parwis.scores.readers import rankings as preflib
from parwis.scores.readers.doubts import TEAMS, check_items, doubt_columns, doubt_log
from parwis.scores.readers.found import Found, Unrecognised
from parwis.scores.readers.logs.headers import (
    Twins,
    first_named,
    is_export,
    is_log_header,
    places_of,
    team_members,
    twins_in,
)
from parwis.scores.readers.logs.roles import could_be_sides, log_roles, makes_sense, possible_sides
from parwis.scores.readers.logs.rows import read_log, read_sets, set_roles
from parwis.scores.readers.long import (
    is_movielens,
    long_kind,
    long_kinds,
    read_ratings,
    read_score_list,
)
from parwis.scores.readers.matrix import bare_matrix, is_square, npy_matrix, read_matrix
from parwis.scores.readers.rankings import place_columns, read_listed, read_places
from parwis.scores.readers.reading import Reading
from parwis.scores.readers.surveys import (
    answer_columns,
    games_as_rows,
    grids,
    is_form,
    place_of,
    with_question_titles,
)
from parwis.scores.readers.wide import read_wide
from parwis.tables.files import File
from parwis.tables.table import Table, columns_called, read_table

MOST_SHOWN = 16
_SIDES = "left and right, or winner and loser"
_NUMBERS = "a score, rating, rank, count, left_won, left_points or right_points, or an id"
_WORDS = "an item, user, case, or winner"


class NoRowsKept(ValueError):
    """Among several files, one may have none of the rows that were asked for."""


def read_file(file: File, reading: Reading) -> Found:
    if file.format in preflib.SUFFIXES:
        if reading.where or reading.without:
            raise ValueError(f"{file.path}: a PrefLib file has no columns to choose rows by")
        return Found(preflib.read_preflib(file, reading.encoding), "rankings (PrefLib)")
    if file.format == ".npy":
        return npy_matrix(file)
    table = read_table(file, reading, lambda row: _is_header(row, reading))
    if reading.kind in (None, "matrix") and (matrix := bare_matrix(table, bool(reading.kind))):
        return matrix
    table = games_as_rows(with_question_titles(table))
    if is_movielens(table):
        table = table.headerless().retitled(["user", "item", "rating", "timestamp"])
    return read_rows(table, reading)


def read_rows(table: Table, reading: Reading) -> Found:
    if not len(table):
        raise ValueError(f"{table.path}: no rows under the header {some(table.header)}")
    table = _kept_rows(table, reading)
    if words := {gap for gap in reading.missing if isinstance(gap, str)}:
        table = table.reworded(list(table.cells), lambda text: "" if text in words else text)
    try:
        found = _read_kind(table, reading)
    except Unrecognised as reason:
        raise refusal(table, reading, str(reason)) from None
    if reading.scale not in (None, "any") and not found.how.startswith("scores"):
        raise ValueError(f"{table.path}: --scale applies only to a file of scores, with item,score")
    return found


def _is_header(row: list[str], reading: Reading) -> bool:
    named = [name for names in reading.columns.values() for name in names if name]
    return (
        (
            bool(named)
            and all(columns_called(name, row) for name in named)
            and sum(map(bool, row)) > 1
        )
        or is_log_header(row)
        or set_roles(row, {}) is not None
        or bool(long_kinds(row, {}) or place_columns(row))
        or (is_form(row) and sum(map(bool, row)) > 2)
    )


def _kept_rows(table: Table, reading: Reading) -> Table:
    kept = np.ones(len(table), bool)
    for wanted, conditions in ((True, reading.where), (False, reading.without)):
        for name, values in conditions.items():
            cells = table.cells[table.column(name)]
            kept &= cells.isin(values).to_numpy() == wanted
            if not kept.any():
                condition = f"{'with' if wanted else 'without'} {some(values)}"
                raise NoRowsKept(
                    f"{table.path}: no row is left {condition} in column {quote(name)}; "
                    f"it has {some(cells.unique(), 8)}"
                )
    return table.rows(kept)


def _given_roles(table: Table, reading: Reading) -> tuple[Table, dict[str, int]]:
    """Several columns in one role become one more column. A role without a name is unused."""
    roles = {}
    for role, names in reading.columns.items():
        if role != "items" and any(names):
            columns = _columns(table, names)
            if len(columns) > 1:
                table, columns = table.with_joined(columns), [len(table.header)]
            roles[str(role)] = columns[0]
    return table, roles


def _columns(table: Table, names: list[str]) -> list[int]:
    parts = [[name] if name in table.header else name.split("+") for name in names]
    return [table.column(name) for part in parts for name in part]


def _read_kind(table: Table, reading: Reading) -> Found:
    joined, given = _given_roles(table, reading)
    kind, is_wide = reading.kind, "items" in reading.columns
    if not is_wide and kind in (None, "log") and (found := _as_log(joined, given, reading)):
        return found
    if not is_wide and (long := long_kind(joined, given, kind) or _any_list(table, reading)):
        kind_found, roles = long[0], _unambiguous(joined, long[1])
        if not given:
            check_items(joined, joined.top.names(roles["item"])[1], roles)
        doubt_columns(joined, roles)
        how = f"{kind_found} ({joined.titled(roles)})"
        if kind_found == "scores":
            return Found(read_score_list(joined, roles, reading.scale), how)
        return Found(read_ratings(joined, roles, reading.missing_numbers), how)
    if kind in ("log", "scores") or given.keys() - {"user", "judge", "count"}:
        raise Unrecognised("")
    if kind == "matrix" or (kind is None and not is_wide and is_square(table)):
        return read_matrix(table, is_told=bool(kind))
    return _read_by_voter(table, given, reading)


def _as_log(table: Table, given: dict[str, int], reading: Reading) -> Found | None:
    if is_export(table.header) and not reading.columns and not reading.outcomes:
        return Found(_read_export(table), "a study's answers")
    if roles := set_roles(table.header, given):
        doubt_columns(table, roles)
        what = "best and worst answers" if "worst" in roles else "a log of choices from sets"
        return Found(read_sets(table, roles), f"{what} ({table.titled(roles)})")
    is_told = bool(given.keys() & {"left", "right", "winner", "loser"})
    if not is_told and (members := team_members(table.header)):
        raise ValueError(f"{table.path}: {some(members)} name a side's players, and {TEAMS}")
    if not (roles := log_roles(table, given, reading)):
        return None
    log = read_log(table, _unambiguous(table, roles), reading.outcomes)
    if not is_told and log.items and "side" not in roles:
        check_items(table, log.items, roles)
    declined = {role: -1 for role, names in reading.columns.items() if not any(names)}
    doubt_log(table, roles | declined, log, is_told)
    return Found(log, f"a log ({table.titled(roles)})", lambda: dividing_column(table, log))


def _read_export(table: Table) -> Log:
    """Our own columns need no guess and no doubt, whatever the items are called."""
    roles = {title.lower().replace("_", " "): column for column, title in enumerate(table.header)}
    roles["side"] = roles.pop("left")
    return read_log(table, roles, {}) if "loser" in roles else read_sets(table, roles)


def _any_list(table: Table, reading: Reading) -> tuple[str, dict[str, int]] | None:
    """With --scale any, a column of names and a column of numbers need no known titles."""
    numbers = [column for column in table.cells if table.top.numeric_share(column) > 0.5]
    if reading.scale == "any" and len(table.header) == 2 and numbers in ([0], [1]):
        return "scores", {"item": 1 - numbers[0], "score": numbers[0]}
    return None


def _unambiguous(table: Table, roles: dict[str, int]) -> dict[str, int]:
    for column in roles.values():
        if table.header[column]:
            table.column(table.header[column])  # refuses a title that stands twice
    return roles


def _read_by_voter(table: Table, given: dict[str, int], reading: Reading) -> Found:
    columns = answer_columns(table, given.get("user", given.get("judge")))
    is_told, count = reading.kind == "rankings", given.get("count")
    if "count" not in reading.columns:
        count = first_named(places_of(table.header), "count counts votes voters freq frequency")
    if names := reading.columns.get("items"):
        columns = list(grids(table, columns).get(names[0]) or _columns(table, names))
    if reading.kind in (None, "rankings"):
        titles = [title if column in columns else "" for column, title in enumerate(table.header)]
        if places := place_columns(titles):
            _refuse_unclear_places(table, places, [c for c in columns if c != count], is_told)
            return read_places(table, places, count)
        if listed := read_listed(table, columns, is_told or bool(names), count):
            return listed
    if is_told and len(places := [column for column in columns if column != count]) > 1:
        repeats_its_header = table.top.cells.isin(table.header).to_numpy().mean() > 0.5
        if repeats_its_header or table.top.numeric_share(*places) <= 0.5:
            return read_places(table.headerless() if repeats_its_header else table, places, count)
    if "count" in given:
        raise Unrecognised("a count goes only with a log, or with rankings")
    return read_wide(table, columns, reading)


def _refuse_unclear_places(
    table: Table, places: list[int], columns: list[int], is_told: bool
) -> None:
    titles = [table.header[column] for column in places]
    if len(set(map(place_of, titles))) < len(titles):
        raise ValueError(
            f"{table.path}: {some(titles)} belong to several rankings; "
            "choose one with --column items=FIRST+SECOND+…"
        )
    # `first, second` or `choice1, choice2` may be two sides, with the verdict in another column.
    are_sides = len(places) == 2 and any(pair.names_items for pair in twins_in(places_of(titles)))
    if are_sides and not is_told and any(column > min(places) for column in {*columns} - {*places}):
        raise Unrecognised(f"{some(titles)} could be two sides, or with --kind rankings two places")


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
        "or name a --kind (ratings, ranks or rankings) if each row is one voter's"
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
        found[roles].append(f"{quote(top.title(column))} (such as {example})")
    parts = [f"{', '.join(columns)} could be {roles}" for roles, columns in found.items()]
    more = len(top.header) - len(shown)
    return "; ".join(parts) + (f"; and there are {more:,} more" if more else "")
