"""Tables with one number on each row: an item's score, or a user's rating."""

import numpy as np
import pandas as pd

from parwis._util.arrays import Floats
from parwis._util.messages import warn
from parwis._util.names import plain
from parwis.io.fitted import warn_of_lookalikes
from parwis.io.table import Table
from parwis.model.ballots import Ballots
from parwis.model.fit import WIDEST_LOG_RANGE


def read_score_list(table: Table, roles: dict[str, int], scale: str | None) -> pd.Series:
    (codes,), items = table.names(roles["item"])
    table.require(codes == np.arange(len(codes)), roles["item"], "is listed twice")
    column = roles["score"]
    values, title = table.numbers(column)[0], plain(table.header[column])
    implied = {"elo": "elo", "elo_rating": "elo", "logit": "logit", "log_score": "logit"}.get(title)
    if scale is None and title == "rating":
        raise ValueError(f'{table.path}: say what "rating" is with --scale elo, logit or btl')
    if (scale or implied) in ("elo", "logit"):
        logs = (values - values.max()) * (np.log(10) / 400 if (scale or implied) == "elo" else 1)
        table.require(logs >= -WIDEST_LOG_RANGE, column, "is too far below the best to hold")
        return pd.Series(np.exp(logs), items)
    table.require(values > 0, column, "is not above 0; for logits or Elo ratings, give a --scale")
    if scale is None and 500 < values.min() <= values.max() < 3000:
        warn(table.path, "read as BTL scores; if these are Elo ratings, say --scale elo")
    return pd.Series(values, items)


def read_ratings(table: Table, roles: dict[str, int], missing: float | None) -> Ballots:
    (voter,), users = table.names(roles["user"])
    warn_of_lookalikes(users, table.path)
    (item,), items = table.names(roles["item"])
    value: Floats = table.numbers(roles["rating"], blanks=True)[0]
    rated = ~np.isnan(value) & (value != missing)
    return Ballots.of(items, voter[rated], item[rated], value[rated], ordinal=False)
