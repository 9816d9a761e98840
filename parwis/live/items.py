"""The items of a study, and the keys by which its log names them."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from parwis._util.messages import quote

MAX_ITEMS = 1_000_000

Key = str | int | float


def key_of(item: Any) -> Key:
    """Text and numbers stand for themselves; any other object is known by `str(item)`."""
    value = item.item() if isinstance(item, np.generic) else item
    if type(value) in (str, int) or (type(value) is float and math.isfinite(value)):
        return value  # type: ignore[no-any-return]
    return str(value)


def keyed(items: Iterable[Any], *, stored: bool) -> dict[Key, Any]:
    if isinstance(items, str | bytes) or not isinstance(items, Iterable):
        raise ValueError("items must be a list of the things to compare")
    found: dict[Key, Any] = {}
    names = set()
    for item in items:
        key = key_of(item)
        if item is None or isinstance(item, bool | np.bool_) or not str(key).strip():
            raise ValueError(f"{item!r} cannot be an item; give it a name")
        if key in found or str(key) in names:
            raise ValueError(f"two items are both {quote(key)}; each needs a name of its own")
        if stored and not isinstance(item, str) and " at 0x" in str(key):
            raise ValueError(f"{key} has no lasting name to store; give its class a __str__")
        found[key] = item
        names.add(str(key))
        if len(found) > MAX_ITEMS:
            raise ValueError(f"a study is limited to {MAX_ITEMS:,} items")
    return found
