"""The convert rules: from a data set's source to the array that its jobs load."""

import json
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from parwis._util.atomic import replacing, save_array, write_text
from parwis._util.paths import locate
from parwis.bench.experiment.source import FunctionSource, Origin
from parwis.bench.pipeline.job import Job


@dataclass(frozen=True)
class Conversion(Job):
    name: str
    source: Origin
    truth: str
    prior_files: list[str]
    features: str | list[str] | None
    folder: Path

    def items_if_done(self) -> int | None:
        """Spare each start of Snakemake from reading the source again."""
        with suppress(OSError, ValueError, KeyError):
            about = json.loads((self.folder / "about.json").read_bytes())
            if about["digest"] == self.digest:
                return int(about["items"])
        return None


def convert(job: Conversion, threads: int) -> None:
    from parwis.bench.experiment.truth import (
        facts_of,
        features_of,
        load_source,
        truth_of,
        voters_of,
    )
    from parwis.scores.guess import guess_for
    from parwis.tables.write import write_csv

    fitted = load_source(job.name, job.source)
    truth = truth_of(job.name, fitted, job.truth)
    scores = (fitted.scores / fitted.scores.max()).reset_index().assign(number=range(len(truth)))
    write_csv(
        scores.sort_values("score", ascending=False, kind="stable"), job.folder / "scores.csv"
    )
    save_array(job.folder / "truth.npy", truth)
    voters, items = voters_of(job.name, fitted, job.truth), list(fitted.scores.index)
    guesses = [guess_for(locate(file), items) for file in job.prior_files]
    rows = [[guess.get(str(item), np.nan) for item in items] for guess in guesses]
    features, is_category = features_of(job.name, job.source, job.features, items)
    with replacing(job.folder / "extras.npz") as scratch:
        np.savez(
            scratch,
            voters=voters,
            priors=np.array(rows),
            features=features,
            is_category=is_category,
        )
    counted = {"voters": len(voters)} if len(voters) else {}
    about = (
        facts_of(fitted, truth) | counted | {"digest": job.digest, "read_as": fitted.description}
    )
    write_text(job.folder / "about.json", json.dumps(about))


def convert_labelled(job: Conversion, threads: int) -> None:
    """An anomaly set becomes its features, with the label as the last column."""
    assert isinstance(job.source, FunctionSource)
    features, is_anomaly = job.source.call(job.name)
    table = np.column_stack([features, is_anomaly]).astype(float)
    if not np.isfinite(table).all() or set(table[:, -1]) != {0, 1} or table[:, -1].sum() < 2:
        raise ValueError("finite features are needed, and labels with two or more 1s and some 0s")
    save_array(job.folder / "labelled.npy", table)
