"""Write tables so that a spreadsheet shows users' text as text."""

import csv
import re
from numbers import Number
from pathlib import Path

import numpy as np
import pandas as pd

from parwis._util.atomic import write_text
from parwis._util.progress import progress

# A spreadsheet that splits at semicolons or tabs ignores our quoting, so a cell can start after
# any of them. Quotes already in front get one more, so that reading gives every name back.
_START = r"(^|(?<=[;\t\r\n]))"
_NEGATIVE_NUMBER = r"-[$€£¥₹]?\d+([.,]\d+)*([eE][+-]?\d+)?( ?[%$€£])?($|[;\t\r\n])"
_FORMULA = r"""(?='*[ "]*[=+\-@\t\r＝＋－＠])"""
_UNGUARDED = re.compile(f"{_START}(?!{_NEGATIVE_NUMBER}){_FORMULA}")
_GUARDED = re.compile(f"{_START}'{_FORMULA}")


def guarded(value: object) -> object:
    if isinstance(value, Number | np.bool_) or pd.isna(value) is True:
        return value
    return _UNGUARDED.sub("'", str(value))


def unguarded(text: str) -> str:
    return _GUARDED.sub("", text) if "'" in text else text


@progress("writing")
def csv_text(frame: pd.DataFrame, *, digits: int = 8) -> str:
    frame = frame.set_axis([guarded(name) for name in frame.columns], axis=1)
    frame = frame.apply(lambda c: c if pd.api.types.is_numeric_dtype(c) else c.map(guarded))
    options = {"index": False, "float_format": f"%.{digits}g", "lineterminator": "\n"}
    text = str(frame.to_csv(**options))
    # Python 3.11's csv module does not quote a carriage return.
    return str(frame.to_csv(quoting=csv.QUOTE_ALL, **options)) if "\r" in text else text


def write_csv(frame: pd.DataFrame, path: Path, digits: int = 8) -> None:
    write_text(path, csv_text(frame, digits=digits))
