"""Write tables so that a spreadsheet shows users' text as text."""

import re
from numbers import Number
from pathlib import Path

import numpy as np
import pandas as pd

from parwis._util.atomic import write_text

# Quotes already in front get one more, so that reading gives every name back unchanged.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_NEGATIVE_NUMBER = re.compile(r"-\d+([.,]\d+)?([eE][+-]?\d+)?")


def guarded(value: object) -> object:
    if isinstance(value, Number | np.bool_) or pd.isna(value) is True:
        return value
    text = str(value)
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def unguarded(text: str) -> str:
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def csv_text(frame: pd.DataFrame, *, guard: bool = True, digits: int = 8) -> str:
    if guard:
        frame = frame.set_axis([guarded(name) for name in frame.columns], axis=1)
        frame = frame.apply(lambda c: c if pd.api.types.is_numeric_dtype(c) else c.map(guarded))
    return str(frame.to_csv(index=False, float_format=f"%.{digits}g", lineterminator="\n"))


def write_csv(frame: pd.DataFrame, path: Path, digits: int = 8) -> None:
    write_text(path, csv_text(frame, digits=digits))


def refuse_overwriting(output: Path | None, *kept: Path | None) -> None:
    if output and any(path and path.resolve() == output.resolve() for path in kept):
        raise ValueError(f"{output} is needed as it is; write to another file")
