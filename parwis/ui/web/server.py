"""Listen, and say where."""

import ipaddress
import logging
import os
import socket
import sys
import webbrowser
from functools import partial
from typing import Any, NamedTuple

import psutil
import waitress
from bottle import Bottle
from threadpoolctl import threadpool_limits

from parwis._util.threads import in_background
from parwis.ui.web.app import MAX_REQUEST_BYTES

LOOPBACK = "127.0.0.1"
LIMITS: dict[str, Any] = {
    "threads": 6,
    "connection_limit": 900,
    "asyncore_use_poll": True,  # select() stops at 1,024 files
    "channel_timeout": 30,
    "max_request_body_size": MAX_REQUEST_BYTES,
    "max_request_header_size": 16_384,
}


class Address(NamedTuple):
    """Where the user wants the server. `url` is how others reach it, if through a proxy."""

    host: str | None = None
    port: int | None = None
    url: str | None = None
    opens_browser: bool = True


class Server:
    def __init__(self, wanted: Address, last_port: int = 0) -> None:
        host, port = wanted.host or LOOPBACK, last_port if wanted.port is None else wanted.port
        if wanted.url and not wanted.url.startswith(("http://", "https://")):
            raise ValueError(f"--url {wanted.url} should start with https://")
        self._opens_browser = wanted.opens_browser
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            self._socket = socket.create_server((host, port), family=family, backlog=1024)
        except OSError as error:
            reason = os.strerror(code) if (code := error.errno or 0) > 0 else "unknown host"
            raise ValueError(
                f"cannot listen on {host}, port {port}: {reason}; choose another --host or --port"
            ) from None
        bound, self.port = self._socket.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        self.is_private = address.is_loopback and not wanted.url
        shown = _address_on_the_network() if address.is_unspecified else host
        direct = f"http://{f'[{shown}]' if ':' in shown else shown}:{self.port}"
        self.url = (wanted.url or direct).rstrip("/") + "/"

    def run(self, app: Bottle, link: str) -> None:
        """Serve until Ctrl-C."""
        logging.getLogger("waitress").setLevel(logging.CRITICAL)  # its messages name the address
        threadpool_limits(1)  # a fit must leave a core for the judges
        # Without a screen, a text browser would take over the terminal.
        has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & {
            *os.environ
        }
        if self._opens_browser and has_screen:
            in_background(partial(webbrowser.open, link))
        waitress.serve(app, sockets=[self._socket], ident="parwis", **LIMITS)


def _address_on_the_network() -> str:
    """A home or office network goes before those of containers and tunnels."""
    states = psutil.net_if_stats()
    addresses = [
        entry.address
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
        if not entry.address.startswith(("127.", "169.254."))
    ]
    order = ("192.168.", "10.", "")
    return min(addresses, key=lambda a: [*map(a.startswith, order)].index(True), default=LOOPBACK)
