"""Rankings that name the items: a column for each place, or a whole ranking in one cell."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

import numpy as np

from parwis._util.messages import quote, some
from parwis.model.ballots import Ballots
from parwis.scores.readers.doubts import check_items, doubt_columns
from parwis.scores.readers.found import Found
from parwis.scores.readers.logs.rows import counts_in
from parwis.scores.readers.surveys import place_of
from parwis.tables.cells import plain
from parwis.tables.files import File
from parwis.tables.table import Table
from parwis.tables.write import unguarded

ASKS_FOR_AN_ORDER = re.compile(r"(^|_)(rank|order|prefer|ballot|vote|priorit)")
SUFFIXES = (".soc", ".soi", ".toc", ".toi", ".cat", ".wmd")

_NAME = re.compile(r"#\s*ALTERNATIVE NAME\s*(\d+)\s*:(.*)", re.IGNORECASE)
_GROUP = r"(?:\d+|\{(?:\d+(?:,\d+)*)?\})"
_ORDER = re.compile(rf"(\d{{1,12}}):({_GROUP}(?:,{_GROUP})*)?")


def place_columns(header: list[str]) -> list[int]:
    """Columns such as `1st` and `rank 2`, in order."""
    places = {c: place for c, title in enumerate(header) if (place := place_of(title)) is not None}
    return sorted(places, key=places.__getitem__) if len(places) > 1 else []


def read_places(table: Table, columns: list[int], count: int | None = None) -> Found:
    """The columns are given best first."""
    ballots = _ballots(table, table.cells[columns].to_numpy().tolist(), columns, count)
    return Found(ballots, f"rankings (best first: {some(map(table.title, columns))})")


def read_listed(table: Table, columns: list[int], is_told: bool, count: int | None) -> Found | None:
    """Read the one column whose cells are whole rankings, such as `b > a > c` or `b;a;c;`."""
    top = table.top
    for mark in ">;|,":
        found = [c for c in columns if _holds_rankings(top, c, mark, is_told)]
        if len(found) > 1:
            titles = some(table.header[column] for column in found)
            raise ValueError(
                f"{table.path}: {titles} hold rankings; choose with --column items=NAME"
            )
        for column in found:
            title = table.header[column]
            if set(_names(title, mark)) & set(_names(top.text(0, column), mark)):
                table, title = table.headerless(), ""
            rows = [_names(cell, mark) for cell in table.cells[column]]
            ballots = _ballots(table, rows, found * max(map(len, rows)), count)
            return Found(ballots, f"rankings (in column {quote(title or column + 1)})")
    return None


def _names(cell: str, mark: str) -> list[str]:
    return [name for part in cell.split(mark) if (name := part.strip())]


def _holds_rankings(top: Table, column: int, mark: str, is_told: bool) -> bool:
    if top.numeric_share(column) >= 0.5:
        return False
    cells = top.cells[column][top.cells[column] != ""]
    if cells.str.contains(mark, regex=False).mean() <= 0.5:
        return False
    rows = [_names(cell, mark) for cell in cells]
    names, length = {name for row in rows for name in row}, sum(map(len, rows))
    # Dates and titles hold such marks too, but only rankings reuse a few names.
    if 2 * len(names) > length or cells.str.match(r"[\[{]|.*(>>|=)").any():
        return is_told and mark == ">"
    if is_told or mark == ">" or ASKS_FOR_AN_ORDER.search(plain(top.header[column])):
        return True
    # Ticked boxes are listed in the form's order, and tags are few out of many.
    pairs = {pair for row in rows for pair in combinations(row[:30], 2)}
    return any((b, a) in pairs for a, b in pairs) and 2 * length >= len(names) * len(rows)


def _ballots(
    table: Table, rows: Iterable[list[str]], columns: list[int], count: int | None
) -> Ballots:
    items: dict[str, int] = {}
    entries = []
    for voter, row in enumerate(rows):
        seen = set()
        for place, name in enumerate(row):
            if name in seen:
                raise table.fault(voter, columns[place], f"{quote(name)} is ranked twice")
            if name:
                seen.add(name)
                entries.append((voter, items.setdefault(unguarded(name), len(items)), -place))
    voters, item, value = np.array(entries, np.int32).reshape(-1, 3).T
    used = {f"place {column}": column for column in columns}
    check_items(table, list(items), used | {"item": columns[0]})
    doubt_columns(table, used if count is None else used | {"count": count})
    ballots = Ballots.of(list(items), voters, item, value.astype(float), ordinal=True)
    if count is None:
        return ballots
    return replace(ballots, weights=counts_in(table, count)[: len(ballots.weights)])


def read_preflib(file: File, encoding: str | None) -> Ballots:
    """A .cat file's categories run from best to worst, so it reads as a .toi."""
    path = file.path
    if file.format == ".wmd":
        raise ValueError(f"{path}: a PrefLib .wmd is a graph of matchings, and holds no ranking")
    names: dict[int, str] = {}
    places: dict[int, int] = {}
    entries: list[tuple[int, int, int]] = []
    counts: list[int] = []
    for number, line in enumerate(map(str.strip, file.take_lines(encoding)), 1):
        if named := _NAME.fullmatch(line):
            names[int(named[1])] = named[2].strip() or named[1]
        if not line or line.startswith("#"):
            continue
        order = _ORDER.fullmatch(re.sub(r"\s*([:,{}])\s*", r"\1", line))
        if order is None:
            raise ValueError(f"{path}, line {number}: {quote(line)} is not like 3: 1,{{2,4}},3")
        seen = set()
        for rank, group in enumerate(re.findall(_GROUP, order[2] or "")):
            for alternative in map(int, re.findall(r"\d+", group)):
                if alternative in seen or (names and alternative not in names):
                    problem = "is ranked twice" if alternative in seen else "is not in the header"
                    raise ValueError(f"{path}, line {number}: alternative {alternative} {problem}")
                seen.add(alternative)
                entries.append((len(counts), places.setdefault(alternative, len(places)), -rank))
        counts.append(int(order[1]))
    if not entries:
        raise ValueError(f"{path}: the file holds no rankings")

    titles = [names.get(alternative, str(alternative)) for alternative in places]
    if len(set(titles)) < len(titles):
        titles = [f"{title} ({key})" for title, key in zip(titles, places, strict=True)]
    voter, item, value = np.array(entries, np.int32).T
    ballots = Ballots.of(titles, voter, item, value.astype(float), ordinal=True)
    return replace(ballots, weights=np.array(counts[: ballots.values.shape[0]], float))
