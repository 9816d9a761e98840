"""The pages on which a person answers: alone, or as one of a team."""

from typing import Any

from bottle import HTTPResponse

from parwis.live.history import Question
from parwis.ui.seat import Seat, SoloSeat
from parwis.ui.team import Team
from parwis.ui.web.app import Page, Reply
from parwis.ui.web.gallery import Gallery
from parwis.ui.web.items import ItemsPanel
from parwis.ui.web.outcome import Outcome
from parwis.ui.web.render import render


class JudgingPage(Page):
    def __init__(self, seat: Seat, gallery: Gallery, outcome: Outcome) -> None:
        self._seat, self._picker = seat, seat.picker
        self._gallery, self._outcome = gallery, outcome

    def act(self, action: str, data: dict[str, str]) -> Reply:
        seat = self._seat
        with self._picker.history.reading():
            question = self._gallery.redeem(data.get("ticket", ""), self._turn(), seat.judge)
            if action == "undo" and seat.can_undo():
                seat.undo()
            elif question is None or action not in ("choose", "tie", "skip"):
                raise ValueError("that cannot be done just now")
            elif not seat.may_answer(question):
                raise ValueError("the study has moved on, so nothing was recorded")
            elif action == "skip":
                seat.skip(question)
            else:
                seat.answer(question, self._best(question, action, data))
        return Reply()

    def file(self, name: str) -> HTTPResponse | None:
        return self._gallery.media(name)

    def _best(self, question: Question, action: str, data: dict[str, str]) -> tuple[int, ...]:
        if action == "tie" and len(question.items) == 2:
            return question.items
        if (item := self._gallery.item(data.get("item", ""))) not in question.items:
            raise ValueError("that item was not on show")
        return (item,)

    def _turn(self) -> str:
        """It changes with each answer and each undo of this judge, and with nothing else."""
        last = [answer.number for answer in self._seat.answers[-1:]]
        return f"{self._seat.judge} {last} {len(self._picker.history.notes.get('rounds', ()))}"

    def _view(self) -> dict[str, Any]:
        with self._picker.history.reading():
            question, blind = self._seat.question(), self._picker.blind
            items = question.items if question else ()
            return {
                "question": self._picker.question,
                "items": [self._gallery.shown(item, blind=blind) for item in items],
                "ticket": self._gallery.ticket(question, self._turn()),
                "can_undo": self._seat.can_undo(),
            }


class SoloPage(JudgingPage):
    def __init__(self, seat: SoloSeat, gallery: Gallery, outcome: Outcome) -> None:
        super().__init__(seat, gallery, outcome)
        self._solo, self._items = seat, ItemsPanel(seat.picker, gallery)

    def screen(self) -> str:
        view, study = self._view(), self._picker.study
        view |= {"done": study.spent, "total": study.budget, "changes": self._picker.changes()}
        if view["items"]:
            return render("solo_question.html", blind=self._picker.blind, **view)
        result = self._outcome.view(self._outcome.result())
        return render("solo_result.html", result=result, **view | self._items.view())

    def act(self, action: str, data: dict[str, str]) -> Reply:
        if action in ItemsPanel.ACTIONS:
            return self._items.act(action, data)
        if action != "more":
            return super().act(action, data)
        with self._picker.history.reading():
            self._gallery.redeem(data.get("ticket", ""), self._turn(), None)
            self._solo.compare_more(self._gallery.item(data["item"]) if data.get("item") else None)
        return Reply()

    def file(self, name: str) -> HTTPResponse | None:
        return self._outcome.download(name) or super().file(name)


class TeamJudgePage(JudgingPage):
    """It shows no standing until the organiser has ended the study."""

    def __init__(self, team: Team, judge: str, gallery: Gallery, outcome: Outcome) -> None:
        self._team, self._own = team, team.seat(judge)
        super().__init__(self._own, gallery, outcome)

    def screen(self) -> str:
        view = self._view() | {"judge": self._own.judge}
        view |= {"done": len(self._own.answers), "total": self._own.share()}
        if view["items"]:
            return render("team_question.html", **view)
        result = None
        if self._team.has_ended:
            result = self._outcome.view(self._outcome.result(), blind=self._picker.blind)
        is_aside = self._own.judge in self._picker.history.aside
        return render("team_rest.html", result=result, is_aside=is_aside, **view)


class InvitationPage(Page):
    def __init__(self, team: Team) -> None:
        self._team = team

    def screen(self) -> str:
        picker = self._team.picker
        with picker.history.reading() as history:
            count = int(history.active.sum())
        return render("invitation.html", question=picker.question, count=count, cap=self._team.cap)

    def act(self, action: str, data: dict[str, str]) -> Reply:
        if action != "join":
            raise ValueError("give your name first")
        return Reply(go_to=self._team.join(data.get("name", "")))
