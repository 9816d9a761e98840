"""The convert job. Planning converts too, so that a bad file is refused before anything starts."""

import json
from pathlib import Path
from typing import Any

import joblib

from parwis.files import save_array, write_text


def run(spec: dict[str, Any], threads: int) -> None:
    # A function may read files that nobody tracks, so its job does not trust the plan's result.
    convert = _remembered if "stamps" in spec["source"] else _convert
    scores, truth, about = convert(spec["name"], spec["source"], spec["truth"])
    folder = Path(spec["folder"])
    write_text(folder / "scores.csv", scores)
    write_text(folder / "about.json", json.dumps(about))
    save_array(folder / "truth.npy", truth)


def count_items(name: str, source: dict[str, Any], truth: str) -> int:
    return int(_remembered(name, source, truth)[2]["items"])


def _remembered(name: str, source: dict[str, Any], truth: str) -> Any:
    """Every start of Snakemake plans again, and must not read the files each time."""
    memory = joblib.Memory(".snakemake/parwis", verbose=0)
    key = json.dumps([name, source, truth])
    return memory.cache(_by_key)(key)


def _by_key(key: str) -> Any:
    return _convert(*json.loads(key))


def _convert(name: str, source: dict[str, Any], truth: str) -> Any:
    from parwis.pipeline.sources import convert  # the readers take a second to import

    return convert(name, source, truth)
