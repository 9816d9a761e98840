"""Remake the embedded score tables and win matrices: embed_datasets.py RAW_DIR [OUTPUT_DIR]."""

import hashlib
import sys
from pathlib import Path

import pandas as pd
import yaml

from parwis._util.atomic import write_text
from parwis._util.paths import WORKFLOW
from parwis.experiment.compose import compose
from parwis.io.fitted import fit_contents
from parwis.io.options import Reading
from parwis.io.write import write_csv
from parwis.pipeline.download import obtain
from parwis.registry import plugins

CREDITS = {
    "sushi-a": "Kamishima 2003, SUSHI preference data sets",
    "sushi-b": "Kamishima 2003, SUSHI preference data sets",
    "jester": "Goldberg, Roeder, Gupta & Perkins 2001, Jester data set 1",
    "movielens": "Harper & Konstan 2015, MovieLens 100K",
}


def main(raw_dir: Path, output: Path = WORKFLOW / "datasets") -> None:
    config = compose(["source=raw", f"datasets=[{','.join(CREDITS)}]"])
    provenance = {}
    for name, dataset in config.dataset.items():
        assert dataset.function and dataset.download
        archives = config.download[dataset.download]
        files = [file for archive in archives for file in obtain(raw_dir, **archive.model_dump())]
        ballots = plugins.load(dataset.function)(files, **dataset.parameters)
        fitted = fit_contents(ballots, Reading(), name)
        assert fitted.evidence is not None

        scores = fitted.scores.sort_values(ascending=False)
        write_csv(scores.reset_index(), output / "scores" / f"{name}.csv", digits=6)
        matrix = pd.DataFrame(fitted.evidence.matrix(), fitted.scores.index, fitted.evidence.items)
        write_csv(matrix.round(4).reset_index(), output / "matrices" / f"{name}.csv")
        provenance[name] = {
            "credit": CREDITS[name],
            "origin": [archive.url for archive in archives],
            "converter": {"function": dataset.function, **dataset.parameters},
            "voters": int((ballots.values.indptr[1:] > ballots.values.indptr[:-1]).sum()),
            "values": int(ballots.values.nnz),
            "sha256": {f.name: hashlib.sha256(f.read_bytes()).hexdigest() for f in files},
        }
    note = "# Where scores/ and matrices/ come from. Written by scripts/embed_datasets.py.\n"
    write_text(output / "provenance.yaml", note + yaml.safe_dump(provenance, sort_keys=False))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
