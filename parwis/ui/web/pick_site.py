"""Which page each of a study's links leads to, and what the command prints about them."""

import sys

import segno
from bottle import Bottle

from parwis._util.messages import printable
from parwis.ui.links import INVITATION, ORGANISER, Links
from parwis.ui.picker import Picker
from parwis.ui.seat import SoloSeat
from parwis.ui.team import Team
from parwis.ui.web.app import Page, make_app
from parwis.ui.web.gallery import Gallery
from parwis.ui.web.judging import InvitationPage, SoloPage, TeamJudgePage
from parwis.ui.web.organiser import OrganiserPage
from parwis.ui.web.outcome import Outcome
from parwis.ui.web.server import Address, Server


def report_of(picker: Picker) -> str:
    return Outcome(picker, Gallery(picker, key="")).report()


def solo_app(seat: SoloSeat, links: Links | None = None) -> Bottle:
    picker = seat.picker
    gallery = Gallery(picker, links.key if links else str(picker.history.header["seed"]))
    secret = (links and links.secret(ORGANISER)) or ""
    seat.question()  # compiles now, so that the first page does not wait
    return make_app({secret: SoloPage(seat, gallery, Outcome(picker, gallery))}.get)


def team_app(team: Team, url: str) -> Bottle:
    picker, gallery = team.picker, Gallery(team.picker, team.links.key)
    outcome = Outcome(picker, gallery)
    organiser, invitation = OrganiserPage(team, url, gallery, outcome), InvitationPage(team)

    def page_for(secret: str) -> Page | None:
        match team.links.holder(secret):
            case ("judge", name):
                return TeamJudgePage(team, name, gallery, outcome)
            case (role, _):
                return organiser if role == ORGANISER else invitation
        return None

    # Compile now, so that no judge waits.
    organiser.screen()
    for question in filter(None, [picker.desk.ask(judge) for judge in ("one", "another")]):
        picker.desk.take_back(question)
    return make_app(page_for)


def serve_one(seat: SoloSeat, address: Address) -> None:
    """At its default address the page needs no secret; anywhere else it does."""
    links = Links(seat.picker.path) if address.host or address.url else None
    server = Server(address, links.port if links else 0)
    app, link = solo_app(seat, links), links.link(server.url, ORGANISER) if links else server.url
    if links:
        links.keep_port(server.port)
    print(f"Open {link} in a browser. Ctrl-C stops.")
    if not server.is_private:
        _print_code(link)
    print(f"Answers are kept in {printable(str(seat.picker.path))}", flush=True)
    server.run(app, link)


def serve_team(picker: Picker, cap: int | None, address: Address) -> None:
    team = Team(picker, cap)
    server = Server(address, team.links.port)
    team.links.keep_port(server.port)
    app = team_app(team, server.url)
    invitation, organiser = (team.links.link(server.url, role) for role in (INVITATION, ORGANISER))
    print(f"Invitation, for the judges: {invitation}")
    _print_code(invitation)
    print(f"Organiser, for you alone: {organiser}")
    if server.is_private:
        print("Other devices cannot join. To let those on your network in, add --host 0.0.0.0")
    print(f"Up to {picker.study.budget} answers, and {team.cap} from each judge.")
    print(f"Answers are kept in {printable(str(picker.path))}. Ctrl-C stops.", flush=True)
    server.run(app, organiser)


def _print_code(link: str) -> None:
    segno.make(link, error="l").terminal(sys.stdout, border=2, compact=True)
