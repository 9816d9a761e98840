"""What a person waits for, beside the first release and at ten times the size.

benchmark_waits.py [release] [growth] writes results/waits.csv and results/growth.csv. It needs a
clone with its history. Each case of waits.py runs in a process of its own.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pandas as pd

from parwis.io.write import write_csv

RELEASE = "2df6a64"
ROOT = Path(__file__).parents[1].resolve()
PATIENCE = 180
"""Seconds. A case that takes longer gets no figure."""
TURNS = 3
"""The two take turns at a case of under a second, since a slow spell can last as long as a turn."""

# The case, its size, and whether other work keeps every core busy.
BESIDE_RELEASE = [
    ("find_winner", 400, False),
    ("find_winner with confidence", 400, False),
    ("find_winner", 400, True),
    ("find_winner with confidence", 400, True),
    ("early stops", 50, False),
    ("result", 300, False),
    ("result", 300, True),
    ("plan", 50, False),
    ("scores of random pairs", 100_000, False),
    ("scores of a ladder", 100_000, False),
    ("undo then ask", 30_000, False),
    *(("parwis", n, False) for n in (25, 100, 1000, 10_000)),
    *(("optimist", n, False) for n in (25, 100, 1000)),
]
USUAL_SIZES = {
    "find_winner": 400,
    "find_winner with confidence": 400,
    "find_winner with a guess": 400,
    "find_winner in groups": 400,
    "proof": 400,
    "knock-out": 400,
    "result": 300,
    "plan": 50,
    "undo then ask": 3000,
    "scores of a ladder": 10_000,
    "reliability": 20_000,
    "triage on the next day": 20_000,
}


@contextmanager
def busy_cores(count: int) -> Iterator[None]:
    with ExitStack() as stack:
        for _ in range(count):
            spinner = subprocess.Popen([sys.executable, "-c", "while True: pass"])
            stack.callback(stack.enter_context(spinner).kill)
        yield


def measure(code: Path, case: str, size: int, is_busy: bool = False) -> dict[str, float]:
    command = [sys.executable, str(ROOT / "scripts" / "waits.py"), case, str(size)]
    environment = os.environ | {"PYTHONPATH": str(code)}
    with tempfile.TemporaryDirectory() as folder, busy_cores((os.cpu_count() or 1) * is_busy):
        try:
            printed = subprocess.check_output(
                command, cwd=folder, env=environment, timeout=PATIENCE, text=True
            )
        except subprocess.TimeoutExpired:
            printed = "{}"
    print(f"{code.name}: {case}, {size:,}: {printed.strip()}", flush=True)
    return dict(json.loads(printed))


def take_turn(release: Path, case: tuple[str, int, bool]) -> dict[str, float]:
    then = {f"release_{name}": figure for name, figure in measure(release, *case).items()}
    return then | measure(ROOT, *case)


def beside_release() -> pd.DataFrame:
    rows = []
    with tempfile.TemporaryDirectory(prefix="release") as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        for code in (Path(folder), ROOT):  # compiles, for the cases too slow to be repeated
            measure(code, "find_winner with confidence", 10)
        for case in BESIDE_RELEASE:
            turns = [take_turn(Path(folder), case)]
            if turns[0].get("release_seconds", PATIENCE) < 1:
                turns += [take_turn(Path(folder), case) for _ in range(TURNS - 1)]
            row = dict(zip(("case", "size", "cores_busy"), case, strict=True))
            rows.append(row | dict(pd.DataFrame(turns).median()))
    return pd.DataFrame(rows).drop(columns=["release_peak_mb", "peak_mb"])


def growth() -> pd.DataFrame:
    return pd.DataFrame(
        {"case": case, "size": size} | measure(ROOT, case, size)
        for case, usual in USUAL_SIZES.items()
        for size in (usual, 10 * usual)
    )


if __name__ == "__main__":
    for part, make, name in (("release", beside_release, "waits"), ("growth", growth, "growth")):
        if part in sys.argv[1:] or not sys.argv[1:]:
            write_csv(make(), ROOT / "results" / f"{name}.csv", digits=3)
