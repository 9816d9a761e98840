import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=25, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "data").is_dir():
        pytest.skip("needs the reference files in ../shared, which may not be redistributed")
    return SHARED


@pytest.fixture
def write(tmp_path):
    """Write a file into the test's folder. In its text, ' / ' separates rows."""

    def write_file(text, name="data.csv", encoding="utf-8"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes((text.replace(" / ", "\n") + "\n").encode(encoding))
        return path

    return write_file


def parwis_command(*arguments):
    return [sys.executable, "-m", "parwis", *map(str, arguments)]


@pytest.fixture
def cli(tmp_path):
    """Run the `parwis` command in the test's folder."""

    def run(*arguments, keys="", **environment):
        return subprocess.run(
            parwis_command(*arguments),
            cwd=tmp_path,
            input=keys,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | environment,
        )

    return run


def assert_one_line_error(done, *parts):
    assert done.returncode != 0
    assert len(done.stderr.strip().splitlines()) == 1, done.stderr
    for part in parts:
        assert part in done.stderr
