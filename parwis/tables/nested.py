"""Fields inside cells that hold JSON, by dotted paths such as `score.ft.0`."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pandas as pd

from parwis.tables.table import Table

RECIPES = "the recipes in docs/own-data.md"
_decode = json.JSONDecoder(parse_float=str, parse_int=str).decode


def with_fields(table: Table, names: list[str]) -> Table:
    """Add a column for each of the names that is a path into a column."""
    for name in dict.fromkeys(names):
        root, *steps = re.sub(r"\[(\d+)\]", r".\1", name).split(".")
        if steps and root in table.header and name not in table.header:
            column, texts = table.header.index(root), []
            for row, cell in enumerate(table.cells[column]):
                try:
                    texts.append(_field(_decode(cell) if cell else None, steps))
                except ValueError as error:
                    raise table.fault(row, column, f"{name}: {error}") from None
            table = table.with_column(name, pd.Series(texts, table.cells.index, "str"))
            if not any(texts):
                found = ", ".join(paths_in(table, column)) or "none"
                raise ValueError(f"{table.path}: no row has {name}; the paths there are {found}")
    return table


def paths_in(table: Table, column: int) -> list[str]:
    """Give the paths of the first cell that is filled, if it holds JSON."""
    cell = next(filter(None, table.cells[column]), "")
    with suppress(ValueError, RecursionError):
        return list(_paths(table.title(column), _decode(cell)))[:20] if cell[:1] in "[{" else []
    return []


def _field(value: Any, steps: list[str]) -> str:
    """A list of one needs no index."""
    while steps and isinstance(value, list | dict):
        if isinstance(value, dict):
            value, steps = value.get(steps[0]), steps[1:]
        elif steps[0].isdigit():
            value, steps = dict(enumerate(value)).get(int(steps[0])), steps[1:]
        elif len(value) > 1:
            raise ValueError(f"this list has {len(value)} entries; see {RECIPES}")
        else:
            value = value[0] if value else None
    if isinstance(value, list) and len(value) < 2:
        value = value[0] if value else None
    if steps or value is None:
        return ""
    return json.dumps(value) if isinstance(value, list | dict) else str(value).strip()


def _paths(path: str, value: Any) -> Iterator[str]:
    if isinstance(value, list) and value and isinstance(value[0], dict):
        yield from _paths(path, value[0])
    elif isinstance(value, list | dict):
        for step, part in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _paths(f"{path}.{step}", part)
    else:
        yield path
