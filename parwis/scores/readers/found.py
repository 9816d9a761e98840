"""What a reader gives."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import pandas as pd

from parwis.model.ballots import Ballots
from parwis.model.evidence import Evidence
from parwis.model.log import Log

Contents: TypeAlias = pd.Series | Log | Evidence | Ballots
OWN = "a study's answers"


class Found(NamedTuple):
    contents: Contents
    how: str  # the file was read
    advice_on_groups: Callable[[], str] = str  # in case some items never met the others
    absent: frozenset[str] = frozenset()  # the conditions on rows that no row meets


class Unrecognised(Exception):
    """Holds the reason why the table is not what it nearly looked like, if there is one."""
