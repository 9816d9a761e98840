"""What a person waits for: beside the last release, and at ten times the size.

benchmark_waits.py [first] [release] [growth] writes first_waits.csv, waits.csv and growth.csv in
results/. It needs a clone with its history, and measures what is committed there.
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
from first_waits import first_waits

from parwis.tables.write import write_csv

RELEASE = "1f13fbd"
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
    ("find_winner", 4000, False),
    ("proof", 400, False),
    ("early stops", 50, False),
    ("result", 300, False),
    ("result", 300, True),
    ("plan", 50, False),
    ("scores of random pairs", 100_000, False),
    ("scores of a ladder", 100_000, False),
    ("undo then ask", 30_000, False),
    *(("triage of payments", rows, False) for rows in (20_000, 200_000)),
    *(("parwis", n, False) for n in (25, 100, 1000, 10_000)),
    *(("optimist", n, False) for n in (25, 100, 1000, 1_000_000)),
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


@contextmanager
def fresh_copy(commit: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as parent:
        (copy := Path(parent, commit)).mkdir()
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", copy], input=archive, check=True)
        Path(parent, "shared").symlink_to(ROOT.parent / "shared")  # some tests read it
        yield copy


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


def take_turn(release: Path, today: Path, case: tuple[str, int, bool]) -> dict[str, float]:
    then = {f"release_{name}": figure for name, figure in measure(release, *case).items()}
    return then | measure(today, *case)


def beside_release() -> pd.DataFrame:
    rows = []
    with fresh_copy(RELEASE) as release, fresh_copy("HEAD") as today:
        for case in BESIDE_RELEASE:
            turns = [take_turn(release, today, case)]
            if turns[0].get("release_seconds", PATIENCE) < 1:
                turns += [take_turn(release, today, case) for _ in range(TURNS - 1)]
            row = dict(zip(("case", "size", "cores_busy"), case, strict=True))
            rows.append(row | dict(pd.DataFrame(turns).median()))
    return pd.DataFrame(rows).drop(columns=["release_peak_mb", "peak_mb"])


def first_beside_release() -> pd.DataFrame:
    rows: dict[str, dict[str, object]] = {}
    for commit, prefix in ((RELEASE, "release_"), ("HEAD", "")):
        with fresh_copy(commit) as copy:
            for case, first, again in first_waits(copy):
                print(f"{commit}: {case}: {first:.2f} s, again {again}", flush=True)
                times = {f"{prefix}first_seconds": first, f"{prefix}again_seconds": again}
                rows.setdefault(case, {"case": case}).update(times)
    return pd.DataFrame(rows.values())


def growth() -> pd.DataFrame:
    return pd.DataFrame(
        {"case": case, "size": size} | measure(ROOT, case, size)
        for case, usual in USUAL_SIZES.items()
        for size in (usual, 10 * usual)
    )


if __name__ == "__main__":
    for part, make, name in (
        ("first", first_beside_release, "first_waits"),
        ("release", beside_release, "waits"),
        ("growth", growth, "growth"),
    ):
        if part in sys.argv[1:] or not sys.argv[1:]:
            write_csv(make(), ROOT / "results" / f"{name}.csv", digits=3)
