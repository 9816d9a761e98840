"""Items as the templates show them, under ids that do not give their names away."""

import hmac
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bottle import HTTPResponse

from parwis.live.history import Question
from parwis.ui.picker import Picker
from parwis.ui.web.media import data_address, media_response


class Shown(NamedTuple):
    id: str
    name: str  # empty if it is hidden
    kind: str
    text: str
    address: Callable[[str], str]  # of its media, at a size
    needs_backing: bool  # other pictures get theirs when they are scaled


class Gallery:
    def __init__(self, picker: Picker, key: str) -> None:
        self._picker, self._key = picker, key.encode()
        self._numbers: dict[str, int] = {}

    def id_of(self, item: int) -> str:
        return self._signature(f"item {item}")

    def item(self, shown_id: str) -> int:
        for item in range(len(self._numbers), len(self._picker.history.items)):
            self._numbers[self.id_of(item)] = item
        if shown_id not in self._numbers:
            raise ValueError("there is no such item")
        return self._numbers[shown_id]

    def shown(self, item: int, *, blind: bool = False, embedded: bool = False) -> Shown:
        name, shown_id = self._picker.name(item), self.id_of(item)
        card = self._picker.card(name)
        address = partial(data_address, card) if embedded else f"media/{shown_id}/{{}}".format
        name = "" if blind and card.kind != "name" else name
        is_as_saved = card.media_type in ("image/svg+xml", "image/gif")
        return Shown(shown_id, name, card.kind, card.text or "", address, is_as_saved)

    def media(self, path: str) -> HTTPResponse | None:
        folder, _, rest = path.partition("/")
        shown_id, _, size = rest.partition("/")
        try:
            card = self._picker.card(self._picker.name(self.item(shown_id)))
        except ValueError:
            return None
        return media_response(card, size) if folder == "media" else None

    def ticket(self, question: Question | None, turn: str) -> str:
        """It says what a screen showed, so that a click counts once, and after a restart too."""
        ids = list(map(self.id_of, question.items if question else ()))
        return ".".join([*ids, self._signature(f"{turn} {ids}")])

    def redeem(self, ticket: str, turn: str, judge: str | None) -> Question | None:
        items = tuple(map(self.item, ticket.split(".")[:-1]))
        question = Question(items, None, judge) if items else None
        if not hmac.compare_digest(ticket.encode(), self.ticket(question, turn).encode()):
            raise ValueError("that screen was out of date, so nothing was recorded")
        return question

    def _signature(self, text: str) -> str:
        return hmac.digest(self._key, text.encode(), "sha256").hex()[:16]
