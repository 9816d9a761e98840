"""The organiser's page: how the study stands, and what can be changed."""

import io

import segno
from bottle import HTTPResponse

from parwis._util.validation import checked
from parwis.parameters import Count
from parwis.ui.links import INVITATION, ORGANISER
from parwis.ui.team import Team
from parwis.ui.web.app import Page, Reply
from parwis.ui.web.gallery import Gallery
from parwis.ui.web.items import ItemsPanel
from parwis.ui.web.outcome import Outcome
from parwis.ui.web.render import render

_NO_ANSWERS = {"answers": 0, "left_share": None, "agreement": None, "is_aside": False}


class OrganiserPage(Page):
    def __init__(self, team: Team, url: str, gallery: Gallery, outcome: Outcome) -> None:
        self._team, self._url, self._gallery, self._outcome = team, url, gallery, outcome
        self._picker, self._items = team.picker, ItemsPanel(team.picker, gallery)

    def screen(self) -> str:
        team, study = self._team, self._picker.study
        is_over = team.has_ended or study.spent >= study.budget
        result = self._outcome.result() if is_over else self._outcome.recent_result()
        judges = dict.fromkeys(team.links.judges, _NO_ANSWERS) | self._outcome.judges(result)
        return render(
            "organiser.html",
            question=self._picker.question,
            done=study.spent,
            total=study.budget,
            cap=team.cap,
            has_ended=team.has_ended,
            is_over=is_over,
            invitation=self._team.links.link(self._url, INVITATION),
            result=self._outcome.view(result),
            judges=judges,
            links={
                name: self._team.links.link(self._url, "judge", name) for name in team.links.judges
            },
            changes=self._picker.changes(),
            **self._items.view(),
        )

    def act(self, action: str, data: dict[str, str]) -> Reply:
        team, history, judge = self._team, self._picker.history, data.get("judge", "")
        if action in ItemsPanel.ACTIONS:
            return self._items.act(action, data)
        if action in ("end", "reopen"):
            history.note(ended=action == "end")
        elif action == "extend":
            self._picker.study.extend(checked(Count, data.get("answers"), "answers"))
            history.note(ended=False)
        elif action == "cap":
            history.note(cap=checked(Count, data.get("cap"), "cap"))
        elif action == "renew_invitation":
            team.links.renew(INVITATION)
            return Reply(
                "The old invitation no longer works. Those who have joined keep their links."
            )
        elif action == "renew_own":
            return Reply(go_to=team.links.renew(ORGANISER))
        elif action in ("set_aside", "count_again") and judge:
            team.set_aside(judge, action == "set_aside")
        elif action == "revoke" and judge in team.links.judges:
            team.links.revoke(judge)
            with history.reading():
                team.seat(judge).give_back()
        elif action == "renew" and judge in team.links.judges:
            team.links.renew("judge", judge)
        else:
            raise ValueError("that cannot be done just now")
        return Reply()

    def file(self, name: str) -> HTTPResponse | None:
        if name != "invitation.svg":
            return self._outcome.download(name) or self._gallery.media(name)
        segno.make(self._team.links.link(self._url, INVITATION)).save(
            out := io.BytesIO(), "svg", light="#fff", omitsize=True
        )
        return HTTPResponse(out.getvalue(), 200, {"Content-Type": "image/svg+xml"})
