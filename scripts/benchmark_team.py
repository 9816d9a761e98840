"""How long a team waits: benchmark_team.py [JUDGES] [ITEMS]. Writes results/team.csv.

Judges answer over loopback with a pause of 0.5 to 1.5 s, while the organiser's page polls. The
peer is a static file from the same server in the same run. Halfway, the server is killed and
started again, and each acknowledged answer must be in the study.
"""

import http.client
import json
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import takewhile
from pathlib import Path
from typing import Any
from urllib.parse import urljoin, urlsplit

import numpy as np
import pandas as pd

import parwis
from parwis.io.write import write_csv

SECONDS = 15


class Client:
    def __init__(self, link: str) -> None:
        self.link, self.path = link, urlsplit(link).path
        self._connection = http.client.HTTPConnection(urlsplit(link).netloc)

    def send(self, name: str, body: dict[str, str] | None = None) -> tuple[int, bytes, float]:
        began, kind = time.perf_counter(), {"Content-Type": "application/json"}
        self._connection.request(
            "POST" if body else "GET", self.path + name, json.dumps(body) if body else None, kind
        )
        response = self._connection.getresponse()
        return response.status, response.read(), time.perf_counter() - began


def start(folder: Path) -> tuple[subprocess.Popen[str], list[str]]:
    command = [sys.executable, "-m", "parwis", "pick", "items.txt", "--team", "--no-open"]
    server = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8")
    said = "".join(takewhile(lambda line: "Ctrl-C" not in line, server.stdout or ()))
    return server, re.findall(r"http://\S+", said)


def judge(name: str, link: str, times: dict[str, list[float]], saved: Counter[str]) -> None:
    client = Client(link)
    with suppress(OSError, http.client.HTTPException):  # until the server is killed
        time.sleep(random.random())
        screen = json.loads(client.send("screen")[1])["screen"]
        while ticket := re.search(r'data-ticket="(\w+\.\w+\.\w+)"', screen):
            time.sleep(random.uniform(0.25, 0.75))
            times["a static file"].append(client.send("static/icon.svg")[2])
            time.sleep(random.uniform(0.25, 0.75))
            answer = {
                "action": "choose",
                "ticket": ticket[1],
                "item": min(ticket[1].split(".")[:2]),
            }
            status, reply, seconds = client.send("act", answer)
            times["an answer"].append(seconds)
            saved[name] += status == 200
            screen = json.loads(reply)["screen"]


def organiser(link: str, times: dict[str, list[float]]) -> None:
    client = Client(link)
    with suppress(OSError, http.client.HTTPException):
        while True:
            times["the organiser's page"].append(client.send("screen")[2])
            time.sleep(2)


def main(judges: int = 50, items: int = 200) -> None:
    times: dict[str, list[float]] = {
        "an answer": [],
        "the organiser's page": [],
        "a static file": [],
    }
    saved, links, lost = Counter[str](), dict[str, str](), 0
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "items.txt").write_text("".join(f"item {i}\n" for i in range(items)))
        for _ in range(2):
            server, (invitation, own) = start(folder)
            for who in [] if links else map(str, range(judges)):
                reply: Any = Client(invitation).send("act", {"action": "join", "name": who})[1]
                links[who] = urljoin(invitation, json.loads(reply)["go_to"])
            threading.Timer(SECONDS, server.kill).start()
            with server, ThreadPoolExecutor(judges + 1) as pool:
                pool.submit(organiser, own, times)
                list(pool.map(lambda who: judge(who, links[who], times, saved), links))
            stored = Counter(parwis.Study.open(folder / "items.txt.parwis").comparisons["judge"])
            lost += (saved - stored).total()
    rows = [
        {"request": request, "count": len(seconds)}
        | dict(zip(("median_ms", "p95_ms"), 1000 * np.quantile(seconds, [0.5, 0.95]), strict=True))
        for request, seconds in times.items()
    ]
    table = pd.DataFrame(rows).assign(judges=judges, items=items, lost_answers=lost)
    print(table.to_string(index=False))
    write_csv(table, Path("results/team.csv"), digits=3)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
