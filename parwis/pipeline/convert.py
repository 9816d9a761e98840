"""The convert job. Planning converts too, so that a bad file is refused before anything starts."""

import json
from pathlib import Path
from typing import Any

import joblib

from parwis.files import save_array, write_text


def run(spec: dict[str, Any], threads: int) -> None:
    # A function may read files that nobody tracks, so its job does not trust the plan's result.
    cached = "stamps" in spec["source"]
    scores, truth, about = _converted(spec["name"], spec["source"], spec["truth"], cached)
    folder = Path(spec["folder"])
    write_text(folder / "scores.csv", scores)
    write_text(folder / "about.json", json.dumps(about))
    save_array(folder / "truth.npy", truth)


def count_items(name: str, source: dict[str, Any], truth: str) -> int:
    """Every start of Snakemake plans again, and must not read the files each time."""
    return int(_converted(name, source, truth, cached=True)[2]["items"])


def _converted(name: str, source: dict[str, Any], truth: str, cached: bool) -> Any:
    memory = joblib.Memory(".snakemake/parwis" if cached else None, verbose=0)
    # As JSON, so that the plan's tuples and the job's lists give the same key.
    return memory.cache(_convert)(json.dumps([name, source, truth]))


def _convert(key: str) -> Any:
    from parwis.pipeline.sources import convert  # the readers take a second to import

    return convert(*json.loads(key))
