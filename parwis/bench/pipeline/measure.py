"""The measure rule: call a function that gives some rows of a table."""

from dataclasses import dataclass
from pathlib import Path

from parwis.bench.experiment.source import FunctionSource
from parwis.bench.pipeline.job import Job


@dataclass(frozen=True)
class Measuring(Job):
    source: FunctionSource
    output: Path


def measure(job: Measuring, threads: int) -> None:
    import pandas as pd

    from parwis.tables.write import write_csv

    write_csv(pd.DataFrame(job.source.call(job.title)), job.output, digits=4)
