"""The convert job of an anomaly data set: features, with the label as the last column."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from parwis.files import save_array, write_text
from parwis.pipeline.sources import call_converter


def run(spec: dict[str, Any], threads: int) -> None:
    features, is_anomaly = call_converter(spec["name"], spec["source"])
    table = np.column_stack([features, is_anomaly]).astype(float)
    if not np.isfinite(table).all() or set(table[:, -1]) != {0, 1} or table[:, -1].sum() < 2:
        raise ValueError("finite features are needed, and labels with two or more 1s and some 0s")
    write_text(Path(spec["folder"], "about.json"), json.dumps({"rows": len(table)}))
    save_array(Path(spec["folder"], "truth.npy"), table)
