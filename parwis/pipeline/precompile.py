"""Fill numba's cache for one function, so that the jobs that share it do not all compile it."""

from pathlib import Path
from typing import Any

import numpy as np

from parwis import plugins
from parwis.files import write_text
from parwis.runner import run_block


def run(spec: dict[str, Any], threads: int) -> None:
    function = plugins.load(spec["function"])
    parameters = plugins.bind(function, spec["parameters"], spec["title"], skip=2)
    run_block(function, parameters, np.ones(2), budget=0, runs=0, rng=np.random.default_rng(0))
    write_text(Path(spec["output"]), "")
