"""Check a reading once it is made: are these items, and could an unused column change it?"""

import re

import numpy as np
import pandas as pd

from parwis._util.arrays import Floats
from parwis._util.messages import option, quote, some, warn
from parwis.model.log import Log
from parwis.scores.readers.found import Unrecognised
from parwis.scores.readers.logs.headers import places_of, twins_in
from parwis.scores.readers.logs.rows import Roles, every_row, side_columns
from parwis.scores.readers.logs.verdicts import NO_ANSWER
from parwis.scores.readers.surveys import answer_columns
from parwis.tables.cells import squeezed
from parwis.tables.table import Table

TEAMS = "games between teams of several players cannot be scored for each player"
_COUNT = re.compile(
    "(n|num|no|number|total|sample|survey)?(of)?(counts?|votes?|voters|weights?|wins?|games|matches"
    "|judges|raters|people|respondents|responses|comparisons|trials|ballots|obs|freq(uency)?|times)"
    "(count|total|played)?|total|amount|multiplicity|wt|n"
)
_STATUS = re.compile(
    ".*status|(is|was)?((in)?valid|(ex|in)cluded?|deleted|cancell?ed|forfeit(ed)?|walkover|retired"
    "|void|completed?|finished|played|practice|skip(ped)?|flagged|disqualified|spam|abandoned"
    "|(sides?|order|position)?(swap(ped)?|flip(ped)?|reversed?))|.*attentioncheck.*"
)
_VOID = "walkover w/o cancelled canceled postponed abandoned forfeit void awarded invalid".split()
_VERDICT = re.compile(
    "(?<!toss)winner|verdict|preference|outcome|judge?ment|decision|^(worst|result)"
)
_VALUE = re.compile(r"(rating|score|stars|elo|rank)\d?")


def check_items(table: Table, items: list[str], roles: Roles) -> None:
    """Items that are JSON, column titles or measurements show that the reading is wrong."""
    if pieces := [item for item in items[:1000] if re.match(r"\{[\"']|\[[\"'{\[].*]$", item)]:
        raise Unrecognised(f"{quote(pieces[0][:30])} is a piece of JSON, and no item")
    titles = {title for column, title in enumerate(table.header) if column not in roles.values()}
    if set(items) <= titles | {"left", "right", "home", "away", "tie"}:
        raise Unrecognised(f"{some(items)} are columns or sides, and no items")
    pair = [table.header[c] for c in side_columns(roles)] if "item" not in roles else []
    for twins in twins_in(places_of(pair)):
        is_numbers = table.top.numeric_share(*side_columns(roles)) == 1
        is_tally = twins.marks[1] in ("loss", "losses")
        has_fractions = not twins.names_items and not all(map(str.isdigit, items))
        if is_numbers and (is_tally or twins.holds_quantities or has_fractions):
            raise Unrecognised(f"{some(pair)} hold measurements, and no items")


def doubt_log(table: Table, roles: Roles, log: Log, is_told: bool) -> None:
    top, (first, second) = table.top, side_columns(roles)
    unused = [column for column in answer_columns(table, None) if column not in roles.values()]
    others = [c for c in unused if _holds_further_items(top, c, first, second)]
    if others:
        problem = f"{some(table.header[c] for c in others)} may name further players"
        if len(others) > 1 and not is_told:
            raise Unrecognised(f"{problem}, and {TEAMS}")
        warn(table.path, f"{problem}, who are left out")
    decided = log.answers.index[log.answers.outcome != 0.5]
    for column in unused:
        cells, is_verdict = table.cells[column], _VERDICT.search(squeezed(table.header[column]))
        if "left_wins" not in roles and cells.iloc[decided].isin(_spellings("tie", "draw")).any():
            _warn_of(table, column, "marks a tie where another column names a winner")
        elif is_verdict and "left" in roles and _disagrees(top, roles, column):
            _warn_of(table, column, "names other winners", f"winner={table.title(column)}")
    # In a table of totals each pair stands once, whatever the language of its titles.
    numbers = [c for c in unused if top.cells[c].str.fullmatch(r"\d+").all()]
    pairs = set(zip(top.cells[first], top.cells[second], strict=True))
    is_totals = len(pairs) == len(top) and 2 * sum(p[::-1] in pairs for p in pairs) > len(pairs)
    is_bare = len(numbers) == len(unused) == 1 and "left" not in roles
    doubt_columns(table, roles, counts=numbers if is_totals and is_bare else [])


def doubt_columns(table: Table, roles: Roles, counts: list[int] | None = None) -> None:
    """Name the unused columns that hold counts or a status, or are a used one's twin."""
    top, takes_counts = table.top, "item" not in roles
    for column in [column for column in table.cells if column not in roles.values()]:
        title, cells = squeezed(table.header[column]), table.cells[column]
        is_count = column in (counts or ()) or bool(_COUNT.fullmatch(title))
        is_count = is_count and not roles.keys() & {"count", "left_wins", "left_points", "score"}
        if is_count and top.numeric_share(column) == 1 and not _counts_up(top.cells[column]):
            if not cells.isin(["1", "1.0", ""]).all():
                role = f"count={table.title(column)}" if takes_counts else ""
                _warn_of(table, column, "may hold counts or weights", role)
        elif (
            _STATUS.fullmatch(title) or cells.isin(_spellings(*_VOID)).any()
        ) and cells.nunique() > 1:
            values = some(cells.value_counts().index[::-1], 4)
            _warn_of(table, column, f"has {values}; --without COLUMN=VALUE leaves rows out")
        elif (
            "item" in roles
            and _VALUE.fullmatch(title)
            and ("score" not in roles or title != "rank")
        ):
            _warn_of(table, column, "holds another value for each row")


def doubt_gap_codes(table: Table, values: Floats) -> None:
    """A code such as -1 or 99 lies apart from a scale that starts at 0 or 1."""
    distinct = np.unique(values[~np.isnan(values)])
    for code in set(distinct) & {-1, -9, -99, -999, 99, 999}:
        rest = distinct[distinct != code]
        if len(rest) and rest.min() >= 0 and rest.max() > 2 and (code < 0 or rest.max() <= 20):
            warn(table.path, f"{code:g} lies apart; if it marks a gap, say --missing {code:g}")


def _warn_of(table: Table, column: int, problem: str, role: str = "") -> None:
    advice = f"; if that is what counts, say {option('column', role)}" if role else ""
    warn(table.path, f"column {quote(table.title(column))} is not used, but {problem}{advice}")


def _spellings(*words: str) -> list[str]:
    return [spelling for word in words for spelling in (word, word.title(), word.upper())]


def _counts_up(cells: pd.Series) -> bool:
    return len(cells) > 2 and bool((pd.to_numeric(cells, "coerce").diff() == 1).mean() > 0.6)


def _holds_further_items(top: Table, column: int, first: int, second: int) -> bool:
    """It is titled as a partner, or draws on the sides' names and is neither of them."""
    cells, a, b = top.cells[column], top.cells[first], top.cells[second]
    if re.search("partner|teammate", squeezed(top.header[column])):
        return bool(cells.ne("").any())
    is_other = cells.isin({*a, *b}) & (cells != a) & (cells != b) & (cells.str.len() > 1)
    return bool(is_other.mean() > 0.5 and top.numeric_share(column) < 1 and cells.nunique() > 2)


def _disagrees(top: Table, roles: Roles, column: int) -> bool:
    other = {"left": roles["left"], "right": roles["right"], "winner": column}
    if roles.keys() & {"left_wins", "swapped"} or -1 in roles.values():
        return False
    try:
        used, unused = (every_row(top, r, {}).answers.outcome for r in (roles, other))
    except ValueError:
        return False
    return bool(((used != unused) & (unused != NO_ANSWER)).any())
