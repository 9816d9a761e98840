"""Listen, and say where."""

import ipaddress
import logging
import os
import re
import secrets
import socket
import sys
import webbrowser
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import psutil
import segno
from bottle import Bottle, HTTPError, HTTPResponse
from threadpoolctl import threadpool_limits
from waitress.channel import HTTPChannel
from waitress.server import create_server

from parwis._util.threads import in_background
from parwis.ui.web.app import MAX_REQUEST_BYTES, Page, app_for_one
from parwis.ui.web.links import ORGANISER, Links

LOOPBACK = "127.0.0.1"
MOST_CONNECTIONS, FILES_FOR_THE_REST = 900, 48
MOST_ON_WINDOWS = 500
"""It has no poll(), and Python's select() takes 512 sockets there."""
SETTINGS: dict[str, Any] = {
    "ident": "parwis",
    "threads": 6,
    "asyncore_use_poll": True,  # select() stops at 1,024 files
    "channel_timeout": 30,
    "max_request_body_size": MAX_REQUEST_BYTES,
    "max_request_header_size": 16_384,
}
_VIRTUAL = re.compile(
    r"vbox|virtual|vmnet|vmware|veth|virbr|docker|^br-|bridge|vpn|tun|^tap|^wg|^zt|tailscale|^ppp",
    re.IGNORECASE,
)
_VIRTUALBOX_NETWORK = "192.168.56."  # Windows calls its adapter plain "Ethernet 2"
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|^en0$", re.IGNORECASE)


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
            takes_both = host == "::" and socket.has_dualstack_ipv6()
            self._socket = socket.create_server(
                (host, port), family=family, backlog=1024, dualstack_ipv6=takes_both
            )
        except OSError as error:
            reason = str(error.strerror).partition(" (while")[0]  # os.strerror lacks Windows' codes
            raise ValueError(
                f"cannot listen on {host}, port {port}: {reason}; choose another --host or --port"
            ) from None
        bound, self.port = self._socket.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        self.is_private = address.is_loopback and not wanted.url
        if not address.is_unspecified:
            hosts = [host]
        elif family == socket.AF_INET or takes_both:
            hosts = own_addresses() or [LOOPBACK]
        else:
            hosts = ["::1"]
        shown = hosts[0]
        self.other_hosts = [] if wanted.url else hosts[1:]
        direct = f"http://{f'[{shown}]' if ':' in shown else shown}:{self.port}"
        self.url = (wanted.url or direct).rstrip("/") + "/"

    def print_other_hosts(self) -> None:
        if self.other_hosts:
            print(f"If that address fails, try --host with one of {', '.join(self.other_hosts)}")

    def hosting(self, app: Bottle) -> Any:
        """Give waitress's server, ready to run."""
        server: Any = create_server(
            app, sockets=[self._socket], connection_limit=_connections_that_fit(), **SETTINGS
        )
        server.channel_class = _Connection
        return server

    def run(self, app: Bottle, link: str) -> None:
        """Serve until Ctrl-C."""
        logging.getLogger("waitress").setLevel(logging.CRITICAL)  # its messages name the address
        threadpool_limits(1)  # a fit must leave a core for the judges
        # Without a screen, a text browser would take over the terminal.
        has_screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & {
            *os.environ
        }
        if self._opens_browser and has_screen:
            in_background(partial(webbrowser.open, self._link_for_one_use(app, link)))
        self.hosting(app).run()

    def _link_for_one_use(self, app: Bottle, link: str) -> str:
        """Other accounts can read a browser's arguments, so the lasting link is not among them."""
        secret, unused = secrets.token_urlsafe(24), [link]

        def forward() -> HTTPResponse:
            try:
                return HTTPResponse(status=303, Location=unused.pop())
            except IndexError:
                return HTTPError(403, "This link is used up. Open the one that parwis printed.")

        app.route(f"/{secret}", "GET", forward)
        return self.url + secret


def serve_alone(page: Page, links: Links, address: Address) -> None:
    """Serve one person's page. Its link outlives a restart, if the port is still free."""
    try:
        server = Server(address, links.port)
    except ValueError:
        server = Server(address)
    links.keep_port(server.port)
    link = links.link(server.url, ORGANISER)
    print(f"Open {link} in a browser. Ctrl-C stops.")
    if not server.is_private:
        print_code(link)
    server.print_other_hosts()
    sys.stdout.flush()
    server.run(app_for_one(page, links), link)


def print_code(link: str) -> None:
    segno.make(link, error="l").terminal(sys.stdout, border=2, compact=True)


class _Connection(HTTPChannel):
    def service(self) -> None:
        """A browser keeps six connections open. In a crowd, each closes after its reply."""
        connection: Any = self
        if len(connection.server.active_channels) > self.adj.connection_limit // 2:
            connection.requests[0].headers["CONNECTION"] = "close"
        super().service()


def _connections_that_fit() -> int:
    """Each may hold two files: its socket, and what it sends. The study needs its own."""
    if sys.platform == "win32":
        return MOST_ON_WINDOWS
    import resource

    wanted = 2 * MOST_CONNECTIONS + FILES_FOR_THE_REST
    allowed, most = (
        wanted if limit == resource.RLIM_INFINITY else min(limit, wanted)
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    if allowed < most:
        with suppress(ValueError, OSError):
            _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
            allowed = most
    return max(8, (allowed - FILES_FOR_THE_REST) // 2)


def own_addresses() -> list[str]:
    """Wi-Fi comes first, as phones are on it, and virtual machines and tunnels last."""
    states, ranked = psutil.net_if_stats(), []
    for name, entries in psutil.net_if_addrs().items():
        for entry in entries if name in states and states[name].isup else ():
            address = entry.address
            if entry.family != socket.AF_INET or address.startswith(("127.", "169.254.")):
                continue
            is_virtual = entry.ptp or _VIRTUAL.search(name) or _VIRTUALBOX_NETWORK in address
            is_wired, is_at_home = not _WIRELESS.search(name), address.startswith("192.168.")
            ranked.append((bool(is_virtual), is_wired, not is_at_home, address))
    return [address for *_, address in sorted(ranked)]
