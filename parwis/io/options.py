"""What a user can say about a file that does not explain itself."""

from typing import Annotated, Literal

from annotated_types import Ge, Le

from parwis._util.validation import Schema

MAX_RATED_ITEMS = 5000

Role = Literal[
    "item", "score", "user", "rating", "winner", "loser", "left", "right", "left_won", "tie",
    "count",
]  # fmt: skip


class Layout(Schema):
    sheet: str | None = None
    encoding: str | None = None
    decimal: Literal[".", ","] | None = None


class Reading(Layout):
    kind: Literal["scores", "log", "ratings", "rankings", "ranks", "matrix"] | None = None
    columns: dict[Role, str] = {}  # noqa: RUF012 (pydantic copies defaults)
    scale: Literal["btl", "elo", "logit"] | None = None
    missing: float | None = None
    top: Annotated[int, Ge(2), Le(MAX_RATED_ITEMS)] | None = None
    largest_group: bool = False
