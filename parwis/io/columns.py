"""What a table's columns mean, and so what kind of file it is."""

import re

import numpy as np

from parwis._util.messages import some
from parwis._util.names import plain
from parwis.io.options import Reading
from parwis.io.table import Table

_NOUNS = "model item condition player team option candidate stimulus system"
_SIDES = [("left", "right"), ("a", "b"), ("first", "second"), ("home", "away")] + [
    (f"{noun}{gap}{one}", f"{noun}{gap}{two}")
    for noun in _NOUNS.split()
    for gap in ("_", "")
    for one, two in ("ab", "12", "xy")
]
# For each role, the first of its names that the header has.
_NAMES = {
    "winner": "winner won preferred chosen choice outcome result preference",
    "loser": "loser lost rejected",
    "left_won": "is_a_selected left_won left_wins a_won a_wins winner_model_a",
    "tie": "tie is_tie draw winner_tie",
    "count": "count counts n weight freq frequency times",
    "user": "user user_id userid rater rater_id voter respondent participant customer_id judge",
    "item": "item item_id itemid movie_id movieid movie film name model product_id product title",
    "rating": "rating ratings stars score",
    "score": "score scores elo elo_rating logit log_score strength rating",
}
_NEEDS = [
    ("log", ("winner", "loser")),
    ("log", ("left", "right", "winner")),
    ("log", ("left", "right", "left_won")),
    ("ratings", ("user", "item", "rating")),
    ("scores", ("item", "score")),
]
_IDENTITY = re.compile(
    r"|id|index|name|email|time|date|timestamp|unnamed_0|(start|completion)_time"
    r"|(user|rater|voter|judge|respondent|response|participant|subject|customer)_?(id)?"
)
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_PLACE = re.compile(
    r"(.*_)?(rank|ranking|choice|place|position|preference|pick)_?\d+"
    rf"|(\d+(st|nd|rd|th)|{_ORDINALS.replace(' ', '|')})"
    r"(_(choice|place|preference|pick))?"
)


def roles_in(header: list[str], reading: Reading) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, name in enumerate(header):
        places.setdefault(plain(name), place)
    roles = {role: places[plain(n)] for role, n in reading.columns.items() if plain(n) in places}
    places = {name: place for name, place in places.items() if place not in roles.values()}
    found = {}
    for left, right in _SIDES:
        if left in places and right in places:
            found = {"left": places[left], "right": places[right]}
            break
    for role, names in _NAMES.items():
        if matches := [places[name] for name in names.split() if name in places]:
            found[role] = matches[0]
    return found | {str(role): place for role, place in roles.items()}


def named_kind(header: list[str], reading: Reading) -> tuple[str, dict[str, int]] | None:
    """Recognise a long table by its column names; give its kind and its columns' roles."""
    roles = roles_in(header, reading)
    for kind, needs in _NEEDS:
        used = (*needs, "tie", "count") if kind == "log" else needs
        wanted = reading.kind in (None, kind) and set(reading.columns) <= set(used)
        if wanted and set(needs) <= set(roles):
            return kind, {role: roles[role] for role in used if role in roles}
    return None


def is_known_header(header: list[str], reading: Reading) -> bool:
    return named_kind(header, reading) is not None or len(place_columns(header)) > 1


def place_columns(header: list[str]) -> list[int]:
    """Columns such as `1st` and `rank 2`. They are put in order."""
    found = [i for i, name in enumerate(header) if _PLACE.fullmatch(plain(name))]

    def place(column: int) -> int:
        name = plain(header[column])
        numbers = re.findall(r"\d+", name)
        return int(numbers[-1]) if numbers else 1 + _ORDINALS.split().index(name.split("_")[0])

    return sorted(found, key=place)


def answer_columns(table: Table, reading: Reading) -> list[int]:
    """The columns of a wide table, less those that only say who answered and when."""
    user = table.column(reading.columns["user"]) if "user" in reading.columns else None
    return [
        i
        for i, name in enumerate(table.header)
        if i != user and not (_IDENTITY.fullmatch(plain(name)) and (name.isascii() or plain(name)))
    ]


def is_movielens(table: Table) -> bool:
    """Early MovieLens releases have no header: user, film, rating, Unix time."""
    return re.fullmatch(r"\d+ \d+ \d(\.\d+)? \d{9,10}", " ".join(table.header)) is not None


def is_square(table: Table) -> bool:
    """The first column repeats the header's names; or no labels, and as many rows as names."""
    titles, labels = set(map(plain, table.header[1:])), set(map(plain, table.cells[0][:10_000]))
    shared = titles & labels
    # Names that nearly match are a matrix with a slip; numbers can match by chance.
    near = len(shared) > len(titles | labels) / 2 and not all(map(str.isdigit, shared))
    if len(shared) >= 2 and (near or (titles == labels and len(table) == len(titles))):
        return True
    if len(table) != len(table.header) or not all(table.header):
        return False
    diagonal = np.diag(table.cells.to_numpy())
    return len(set(diagonal)) == 1 and diagonal[0] in ("", "0", "0.0", "0.5", "0,5", "-")


def unrecognised(table: Table, reading: Reading) -> ValueError:
    what = f"a file of kind {reading.kind}" if reading.kind else "any known kind of file"
    return ValueError(
        f"{table.path}: the columns {some(table.header, 8)} do not fit {what}, such as item,score "
        "or winner,loser or left,right,winner or user,item,rating; "
        "say what they are with --kind and --column ROLE=NAME"
    )
