"""`parwis pick --web`: one page, on loopback only."""

import secrets
import threading
from contextlib import suppress
from pathlib import Path
from socketserver import ThreadingMixIn
from typing import Any
from wsgiref.simple_server import WSGIRequestHandler, WSGIServer, make_server

from bottle import Bottle, HTTPResponse, request, static_file

from parwis.io.write import csv_text
from parwis.ui.cards import IMAGES
from parwis.ui.picker import CHOICES, Picker

PAGE = Path(__file__).parent / "page"
ROWS_SHOWN = 50
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Server(ThreadingMixIn, WSGIServer):
    daemon_threads = True


class _QuietHandler(WSGIRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


def serve(picker: Picker, port: int) -> None:
    picker.pair()  # compiles now, so that the first page does not wait
    try:
        server = make_server("127.0.0.1", port, Page(picker).app, _Server, _QuietHandler)
    except OSError as error:
        raise ValueError(f"port {port}: {error.strerror}; choose another --port") from None
    print(f"Open http://127.0.0.1:{server.server_port}/ in a browser. Ctrl-C stops.", flush=True)
    print(f"Answers are kept in {picker.path}", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()


class Page:
    """Each screen has a token that is good for one choice, so nothing is recorded twice."""

    def __init__(self, picker: Picker) -> None:
        self._picker, self._lock, self._token = picker, threading.Lock(), secrets.token_hex(8)
        self._images = [card.image for card in picker.cards.values() if card.image]
        self._image_urls = {image: f"/image/{i}" for i, image in enumerate(self._images)}
        self.app = app = Bottle()
        app.add_hook("before_request", _refuse_strangers)
        app.get("/")(lambda: _file(PAGE / "index.html"))
        app.get(r"/<name:re:page\.(?:css|js)>")(lambda name: _file(PAGE / name))
        app.get("/favicon.ico")(lambda: HTTPResponse(status=204))
        app.get(r"/image/<number:re:\d{1,9}>")(self._image)
        app.get("/state")(self._state)
        app.post("/choice")(self._choice)
        app.get("/answers.csv")(lambda: _csv(picker.study.comparisons))
        app.get("/standing.csv")(lambda: _csv(picker.study.result().standing.reset_index()))

    def _image(self, number: str) -> Any:
        if int(number) >= len(self._images):
            return HTTPResponse("no such image", 404)
        image = self._images[int(number)]
        response = _file(image, f"image/{IMAGES.get(image.suffix.lower(), 'png')}")
        response.set_header("Content-Security-Policy", "sandbox")  # an SVG may hold scripts
        return response

    def _state(self) -> Any:
        with self._lock:
            return HTTPResponse(self._screen(), 200, HEADERS)

    def _choice(self) -> Any:
        sent = request.json
        if not isinstance(sent, dict) or sent.get("choice") not in CHOICES:
            return HTTPResponse({"error": f"choice must be one of {', '.join(CHOICES)}"}, 400)
        with self._lock:
            if sent.get("token") != self._token:
                return HTTPResponse(self._screen(), 409, HEADERS)
            try:
                self._picker.choose(sent["choice"])
            except ValueError as error:
                return HTTPResponse({"error": str(error)}, 500)
            self._token = secrets.token_hex(8)
            return HTTPResponse(self._screen(), 200, HEADERS)

    def _screen(self) -> dict[str, Any]:
        study, pair = self._picker.study, self._picker.pair()
        screen = {"token": self._token, "spent": study.spent, "budget": study.budget}
        if pair:
            return screen | {"pair": [self._card(name) for name in pair]}
        result = study.result()
        shortlist, shown = set(result.shortlist), result.standing.head(ROWS_SHOWN)
        rows = [
            self._card(name) | row | {"shortlisted": name in shortlist}
            for name, row in shown.to_dict("index").items()
        ]
        sizes = {"items": len(result.standing), "shortlist": len(shortlist)}
        return screen | sizes | {"standing": rows, "proven": result.proven}

    def _card(self, name: Any) -> dict[str, Any]:
        card = self._picker.card(name)
        image = card.image and self._image_urls[card.image]
        return {"name": name, "text": card.text, "image": image}


def _refuse_strangers() -> None:
    """Another site's page can reach loopback too, directly or by pointing its name here."""
    port, host = request.environ["SERVER_PORT"], request.get_header("Host", "")
    own = host in (f"127.0.0.1:{port}", f"localhost:{port}")
    same_origin = request.get_header("Origin", f"http://{host}") == f"http://{host}"
    from_here = request.get_header("Sec-Fetch-Site", "none") in ("none", "same-origin")
    if not (own and same_origin and (from_here or request.path == "/")):
        raise HTTPResponse("This page answers only its own address.", 403)


def _file(path: Path, mimetype: str | bool = True) -> Any:
    return static_file(path.name, path.parent, mimetype=mimetype, headers=HEADERS)


def _csv(table: Any) -> Any:
    headers = {"Content-Type": "text/csv; charset=utf-8", "Content-Disposition": "attachment"}
    return HTTPResponse(csv_text(table), 200, HEADERS | headers)
