"""How large each job is: what it may ask of a cluster, and what is refused at once."""

import math
import warnings
from typing import NamedTuple

from parwis._util.catalogue import Algorithm
from parwis._util.messages import warn
from parwis.bench.experiment.cells import Cell, Variant
from parwis.bench.experiment.source import FileSource, FunctionSource
from parwis.bench.pipeline.convert import Conversion
from parwis.parameters import MAX_BUDGET

LARGE_FIELD = 500


class Size(NamedTuple):
    items: int
    comparisons: float

    @property
    def mem_mb(self) -> int:
        return 2000 + self.items // 1000 + min(self.items, 5000) ** 2 // 20_000

    @property
    def minutes(self) -> int:
        """A generous limit: 20 times what the slowest of our algorithms takes on a small field."""
        return 15 + math.ceil(self.comparisons * min(self.items, 5000) * 1e-6 / 60)

    def threads(self, cores: int, all_comparisons: float) -> int:
        """Many small jobs keep the cores busy on their own; a large one needs its share of them."""
        return min(cores, math.ceil(4 * cores * self.comparisons / all_comparisons))


def count_items(job: Conversion, data: Variant) -> int:
    """Read a source that is not converted yet, so that a bad file is refused before any job."""
    if data.dataset.problem == "anomalies":
        return 0
    if items := job.items_if_done():
        return items
    source, kind = job.source, job.truth
    if isinstance(source, FunctionSource) and source.downloads:
        if data.dataset.file is None:
            return 100  # a guess, until the raw files are here
        source, kind = FileSource(data.dataset.file, None, data.dataset.read), "fit"

    from parwis.bench.experiment.truth import load_source, truth_of

    with warnings.catch_warnings(action="ignore"):  # the job will show them
        return len(truth_of(job.name, load_source(job.name, source), kind))


def check_size(cell: Cell, algorithm: Algorithm, n: int) -> None:
    algorithm.check_size(cell.algorithm, n)
    cell.setting.check(
        n, has_scores=cell.data.truth == "fit", has_voters=cell.data.truth == "voters"
    )
    if cell.k != "all" and cell.k >= n:
        raise ValueError(f"k={cell.k} is not below the {n} items of {cell.data.name}")
    if cell.budget_key == "budget_per_item" and n * max(cell.budgets) > MAX_BUDGET:
        raise ValueError(
            f"budget_per_item={max(cell.budgets):g} on the {n:,} items of "
            f"{cell.data.name} is past the limit of {MAX_BUDGET:,} comparisons"
        )
    if n > LARGE_FIELD and cell.answers_in_a_run(n) * cell.runs > 1e7:
        advice = "runs=20, algorithms=[optimist,select] or, for ratings, read.top=100"
        warn(cell.data.name, f"{n:,} items can take hours; for a first look, try {advice}")
