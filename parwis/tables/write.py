"""Write tables so that a spreadsheet shows users' text as text."""

import csv
import io
import re
from collections.abc import Iterable
from numbers import Number
from pathlib import Path

import numpy as np
import pandas as pd

from parwis._util.atomic import replacing, write_text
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
def csv_text(frame: pd.DataFrame, *, digits: int = 8, separator: str = ",") -> str:
    """With semicolons, the decimal mark is a comma, as in the spreadsheets that use them."""
    frame = frame.set_axis([guarded(name) for name in frame.columns], axis=1)
    frame = frame.apply(lambda c: c if pd.api.types.is_numeric_dtype(c) else c.map(guarded))
    options = {"index": False, "float_format": f"%.{digits}g", "lineterminator": "\n"}
    options |= {"sep": separator, "decimal": "," if separator == ";" else "."}
    text = str(frame.to_csv(**options))
    # Python 3.11's csv module does not quote a carriage return.
    return str(frame.to_csv(quoting=csv.QUOTE_ALL, **options)) if "\r" in text else text


def write_csv(frame: pd.DataFrame, path: Path, digits: int = 8) -> None:
    write_text(path, csv_text(frame, digits=digits))


@progress("writing")
def workbook(frame: pd.DataFrame) -> bytes:
    """Give an .xlsx file. Unlike a CSV, it reads the same in every language's settings."""
    from openpyxl import Workbook  # slow to import
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    def cell(value: object) -> object:
        if pd.isna(value) is True:
            return None
        if isinstance(value, Number | np.bool_):
            return value
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("\ufffd", str(value)))
        text.data_type = "s"  # or one that starts with = would be a formula
        return text

    book = Workbook(write_only=True)
    sheet = book.create_sheet("parwis")
    for row in [frame.columns, *frame.itertuples(index=False)]:
        sheet.append(list(map(cell, row)))
    book.save(content := io.BytesIO())
    return content.getvalue()


def write_table(frame: pd.DataFrame, path: Path, inputs: Iterable[Path] = ()) -> None:
    """Write people's rows, privately: as a workbook if the name says so, and otherwise as CSV."""
    is_workbook = path.suffix.lower() == ".xlsx"
    with replacing(path, inputs, private=True) as scratch:
        scratch.write_bytes(workbook(frame) if is_workbook else csv_text(frame).encode())
