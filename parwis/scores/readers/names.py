"""Check the items that were found: markers are none, and two spellings may be one."""

import re
from collections import defaultdict
from dataclasses import replace
from unicodedata import normalize

import numpy as np

from parwis._util.messages import option, some, warn
from parwis.model.ballots import Ballots
from parwis.model.log import Log
from parwis.scores.readers.reading import Reading

MARKER = re.compile(
    r"[$#(\[-]*((over|under)[ _-]?votes?|skipped|(undeclared |unresolved )?write[ _-]?ins?( ?\d+)?"
    r"|undeclared|uwi|bye|tb[ad]|n/a|no (choice|selection|answer|vote|preference)"
    r"|none of (the above|these)|abstain|exhausted)[)\]-]*"
    r"|[(\[-]+ ?(blank|empty|none|(please )?(select|choose)( one)?) ?[)\]-]+|[-–—?.]+",
    re.IGNORECASE,
)
_MAYBE_MARKERS = ("na", "nan", "null", "none", "blank")
_CODE = re.compile(r"0|-1|-?9+")


def with_sure_names(contents: Log | Ballots, reading: Reading, source: str) -> Log | Ballots:
    if reading.names == "exact":
        return contents
    names = [name for name in contents.items if name not in reading.drop]
    numbers = [name for name in names if name.lstrip("-").isdigit()]
    codes = numbers if len(names) > 2 * len(numbers) and all(map(_CODE.fullmatch, numbers)) else []
    for name in (name for name in names if name.casefold() in (*_MAYBE_MARKERS, *codes)):
        raise ValueError(
            f"{source}: if {some([name])} marks a gap, say {option('drop', name)}; "
            "if it is an item, --names exact"
        )
    markers = [name for name in names if MARKER.fullmatch(name)]
    if isinstance(contents, Ballots) and contents.ordinal:
        markers += _overvotes(names)
    if markers:
        is_item = ~np.isin(contents.items, markers)
        size = len(contents.answers) if isinstance(contents, Log) else contents.values.nnz
        contents = contents.among(is_item)
        size -= len(contents.answers) if isinstance(contents, Log) else contents.values.nnz
        warn(source, f"left out {some(markers)} ({size:,}), as no item; --names exact keeps it")

    items = _in_one_spelling(contents.items, reading, source)
    if isinstance(contents, Log):
        if items is contents.items:
            return contents
        log = Log.joined([Log(items, contents.answers)])
        return log.rows((log.answers.a != log.answers.b).to_numpy())
    voters = contents.voters and _in_one_spelling(contents.voters, reading, source)
    if items is contents.items and voters is contents.voters:
        return contents
    return Ballots.joined([replace(contents, items=items, voters=voters)])


def _overvotes(names: list[str]) -> list[str]:
    """Some elections write two candidates into one place, as `Ash|Birch`."""
    known, parts = set(names), (re.split(r"\s*[|=;]\s*", name) for name in names)
    return [name for name, each in zip(names, parts, strict=True) if each[1:] and {*each} <= known]


def _form(name: str) -> str:
    """Leave out case, accents, a final dot and a club's FC."""
    bare = re.sub("[\u0300-\u036f]", "", normalize("NFKD", name).casefold())
    return " ".join(word for word in bare.rstrip(".").split() if word not in ("fc", "afc"))


def _in_one_spelling(names: list[str], reading: Reading, source: str) -> list[str]:
    """Give the same list if no two names differ only in case or form."""
    forms = [_form(name) or name for name in names]
    spellings = defaultdict(list)
    for form, name in zip(forms, names, strict=True):
        if name not in reading.drop:
            spellings[form].append(name)
    if not any(same[1:] for same in spellings.values()):
        return names
    # An accent may be stored apart from its letter, and that is the same spelling.
    differ = (same for same in spellings.values() if len({normalize("NFC", n) for n in same}) > 1)
    if reading.names is None and (alike := [name for same in differ for name in same]):
        raise ValueError(
            f"{source}: {some(alike, 6)} differ only in case or form; "
            "--names loose takes such names as one, and --names exact keeps them apart"
        )
    return [(spellings[form] or [name])[0] for form, name in zip(forms, names, strict=True)]
