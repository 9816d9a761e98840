"""Tell which kind a file is, on positive evidence only, and read it as that."""

import numpy as np

from parwis._util.messages import quote, some
from parwis.model.log import Log
from parwis.scores.readers import preflib
from parwis.scores.readers.advice import dividing_column, refusal
from parwis.scores.readers.doubts import TEAMS, check_items, doubt_columns, doubt_log
from parwis.scores.readers.found import Found, Unrecognised
from parwis.scores.readers.logs.arena_hard import games_as_rows
from parwis.scores.readers.logs.headers import (
    first_named,
    is_export,
    is_log_header,
    places_of,
    team_members,
    twins_in,
)
from parwis.scores.readers.logs.roles import log_roles
from parwis.scores.readers.logs.rows import read_log
from parwis.scores.readers.logs.sets import read_sets, set_roles
from parwis.scores.readers.long import (
    is_movielens,
    long_kind,
    long_kinds,
    read_ratings,
    read_score_list,
)
from parwis.scores.readers.matrix import bare_matrix, is_square, npy_matrix, read_matrix
from parwis.scores.readers.rankings import place_columns, read_listed, read_places
from parwis.scores.readers.surveys import (
    answer_columns,
    grids,
    is_form,
    place_of,
    with_question_titles,
)
from parwis.scores.readers.wide import read_wide
from parwis.tables.files import File
from parwis.tables.options import Reading
from parwis.tables.table import Table, columns_called, read_table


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
