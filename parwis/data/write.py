"""Write tables so that a spreadsheet shows users' text as text."""

import re
from pathlib import Path

import pandas as pd

from parwis.files import write_text

# Quotes already in front get one more, so that reading gives every name back unchanged.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def guarded(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_text(frame: pd.DataFrame, *, guard: bool = True, digits: int = 8) -> str:
    if guard:
        frame = frame.set_axis([guarded(name) for name in frame.columns], axis=1)
        frame = frame.apply(lambda c: c if pd.api.types.is_numeric_dtype(c) else c.map(guarded))
    return str(frame.to_csv(index=False, float_format=f"%.{digits}g", lineterminator="\n"))


def write_csv(frame: pd.DataFrame, path: Path, digits: int = 8) -> None:
    write_text(path, csv_text(frame, digits=digits))
