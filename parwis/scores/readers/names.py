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
    r"[$#(\[]?((over|under)[ _-]?votes?|skipped|(undeclared |unresolved )?write[ _-]?ins?|uwi|bye"
    r"|tb[ad]|n/a|no (choice|selection|answer|vote|preference)|none of (the above|these)"
    r"|abstain|exhausted)[)\]]?|[-–—?.]+",
    re.IGNORECASE,
)
_MAYBE_MARKERS = ("na", "nan", "null", "none", "blank")


def with_sure_names(contents: Log | Ballots, reading: Reading, source: str) -> Log | Ballots:
    if reading.names == "exact":
        return contents
    names = [name for name in contents.items if name not in reading.drop]
    for name in (name for name in names if name.casefold() in _MAYBE_MARKERS):
        raise ValueError(
            f"{source}: if {some([name])} marks a gap, say {option('drop', name)}; "
            "if it is an item, --names exact"
        )
    if markers := [name for name in names if MARKER.fullmatch(name)]:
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


def _in_one_spelling(names: list[str], reading: Reading, source: str) -> list[str]:
    """Give the same list if no two names differ only in case or form."""
    forms = [" ".join(normalize("NFKC", name).casefold().rstrip(".").split()) for name in names]
    spellings = defaultdict(list)
    for form, name in zip(forms, names, strict=True):
        if name not in reading.drop:
            spellings[form].append(name)
    if not (alike := [name for same in spellings.values() if same[1:] for name in same]):
        return names
    if reading.names is None:
        raise ValueError(
            f"{source}: {some(alike, 6)} differ only in case or form; "
            "--names loose takes such names as one, and --names exact keeps them apart"
        )
    return [(spellings[form] or [name])[0] for form, name in zip(forms, names, strict=True)]
