"""When a table cannot be read as it stands: the likeliest command that would read it."""

import shlex
from itertools import combinations

from parwis._util.messages import option, printable, quote, some
from parwis.io.logs import headers
from parwis.io.logs.headers import Twins, first_named, places_of, twins_in
from parwis.io.logs.roles import could_be_sides, possible_sides
from parwis.io.surveys import answer_columns
from parwis.io.table import Table
from parwis.model.log import Log

Advice = tuple[str, dict[str, str]]  # a condition, and the roles to name if it holds


class Unrecognised(Exception):
    """Holds the reason why the table is not what it nearly looked like, if there is one."""


def refusal(table: Table, kind: str | None, reason: str) -> ValueError:
    top = table.top
    advice = _as_rankings(top) or _as_log(top) or _as_long(top) or _as_ratings(top)
    what = f"a file of kind {kind}" if kind else "any known kind of file"
    message = f"{table.path}: the columns {some(table.header, 8)} do not fit {what}"
    message += f", as {reason}" if reason else ""
    if advice is None:
        return ValueError(
            f"{message}. Known are item,score or winner,loser or left,right,winner or "
            "user,item,rating; say what they are with --kind and --column ROLE=NAME"
        )
    condition, roles = advice
    options = [
        option("kind", name) if role == "kind" else option("column", f"{role}={name}")
        for role, name in roles.items()
    ]
    command = f"parwis scores {shlex.quote(printable(str(table.path)))} {' '.join(options)}"
    return ValueError(f"{message}. If {condition}: {command}")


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


def _as_log(top: Table) -> Advice | None:
    places, titles = places_of(top.header), top.header
    twins = twins_in(places)
    candidates = [
        sides
        for sides in possible_sides(top, places)
        if titles[sides.first] and titles[sides.second]
        if sides.names_items or top.numeric_share(sides.first) < 1 or _holds_ids(top, sides)
    ]
    if parts := _parts_of_items(top, twins, candidates):
        left, right = ("+".join(titles[pair[:2][side]] for pair in parts) for side in (0, 1))
        used = {column for pair in parts for column in pair[:2]}
    elif candidates:
        left, right, used = *(titles[c] for c in candidates[0][:2]), set(candidates[0][:2])
    else:
        return None

    roles, about = {"left": left, "right": right}, f"{quote(left)} met {quote(right)}"
    free = {name: column for name, column in places.items() if column not in used}
    judge = first_named(free, headers.JUDGE)
    rest = [column for column in answer_columns(top, judge) if column not in used]
    winner = first_named(free, f"{headers.WINNER} {headers.MAYBE_WINNER}")
    if winner is None:
        winner = next((column for column in rest if _holds_verdicts(top, column, used)), None)
    numbers = [c for c in rest if top.numeric_share(c) == 1 and top.cells[c].nunique() > 1]
    paired = sorted(pair for pair in twins if set(pair[:2]) <= set(numbers))
    if len(numbers) > 1 and (paired or winner is None):
        first, second = (titles[column] for column in (paired[0][:2] if paired else numbers[-2:]))
        if paired and (paired[0].family == "decided" or headers.WINS.fullmatch(paired[0].stem)):
            wins = {"left_wins": first, "right_wins": second}
            return f"{about}, and the numbers count each one's wins", roles | wins
        units = "goals or points (for counts of wins, say left_wins and right_wins)"
        points = {"left_points": first, "right_points": second}
        return f"{about}, and the numbers are {units}", roles | points
    if winner is not None:
        return f"{about}, and {quote(titles[winner])} says who won", roles | {
            "winner": titles[winner]
        }
    if numbers and abs(top.numbers(numbers[-1], blanks=True)).max() <= 1:
        title = titles[numbers[-1]]
        return f"{quote(title)} is high when {quote(left)} won", roles | {"left_won": title}
    if numbers and top.cells[numbers[-1]].nunique() <= 3:
        title = titles[numbers[-1]]
        return f"{about}, and {quote(title)} says who won", roles | {"winner": title}
    return f"{quote(left)} always beat {quote(right)}", {"winner": left, "loser": right}


def _holds_ids(top: Table, sides: Twins) -> bool:
    is_whole = top.cells[sides.first].str.fullmatch(r"\d+").all()
    return bool(is_whole) and (len(top) >= 20 or len(top.header) == 2 or sides.family is not None)


def _parts_of_items(top: Table, twins: list[Twins], candidates: list[Twins]) -> list[Twins]:
    """Twin columns that often agree on their own, but never all at once."""
    shared = sorted(pair for pair in twins if pair.family != "decided" and not pair.holds_measures)
    for parts in [] if candidates else [*combinations(shared[:5], 2), *combinations(shared[:5], 3)]:
        joined = top.with_joined([pair.first for pair in parts])
        joined = joined.with_joined([pair.second for pair in parts])
        if could_be_sides(joined, len(top.header), len(top.header) + 1):
            return list(parts)
    return []


def _holds_verdicts(top: Table, column: int, sides: set[int]) -> bool:
    cells = top.cells[column]
    names_a_side = top.cells[list(sides)].eq(cells, axis=0).any(axis=1).mean() > 0.5
    has_few_values = 1 < cells.nunique() <= 5 and cells.str.len().max() <= 20
    return bool(names_a_side or (has_few_values and top.numeric_share(column) < 1))


def _as_long(top: Table) -> Advice | None:
    numbers = [column for column in top.cells if top.numeric_share(column) == 1]
    words = [column for column in top.cells if top.numeric_share(column) < 0.5]
    if not numbers or len(numbers) + len(words) < 2:
        return None
    value, labels = top.header[numbers[-1]], [c for c in top.cells if c != numbers[-1]]
    if len(numbers) == 1 and words and top.cells[words[0]].is_unique:
        item = top.header[words[0]]
        return f"{quote(value)} scores each {quote(item)}", {"item": item, "score": value}
    repeats = [column for column in labels if 1 < top.cells[column].nunique() < len(top)]
    if len(repeats) == 2 and top.cells[repeats].duplicated().mean() < 0.1:
        user, item = (top.header[column] for column in repeats)
        condition = f"each {quote(user)} rates each {quote(item)}"
        return condition, {"user": user, "item": item, "rating": value}
    return None


def _as_ratings(top: Table) -> Advice | None:
    numbers = [column for column in answer_columns(top, None) if top.numeric_share(column) > 0.5]
    if len(numbers) > 1:
        return "each column rates an item (--drop NAME leaves one out)", {"kind": "ratings"}
    return None


def _as_rankings(top: Table) -> Advice | None:
    columns = [column for column in answer_columns(top, None) if top.numeric_share(column) == 0]
    if len(columns) > 2 and all(
        could_be_sides(top, *pair) for pair in combinations(columns[:3], 2)
    ):
        return "each row is a ranking, best first", {"kind": "rankings"}
    return None
