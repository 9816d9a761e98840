"""PrefLib's ordinal formats (Mattei & Walsh): `count: 1,{2,3},4`, where braces hold ties."""

import re
from dataclasses import replace

import numpy as np

from parwis._util.messages import quote
from parwis.model.ballots import Ballots
from parwis.tables.files import File

SUFFIXES = (".soc", ".soi", ".toc", ".toi", ".cat", ".wmd")

_NAME = re.compile(r"#\s*ALTERNATIVE NAME\s*(\d+)\s*:(.*)", re.IGNORECASE)
_GROUP = r"(?:\d+|\{(?:\d+(?:,\d+)*)?\})"
_ORDER = re.compile(rf"(\d{{1,12}}):({_GROUP}(?:,{_GROUP})*)?")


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
