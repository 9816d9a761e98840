"""Where a data set comes from: a function, with or without raw files, or a table."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from parwis._util import plugins
from parwis._util.messages import unknown
from parwis.bench.experiment.cells import Variant
from parwis.bench.experiment.schema import Config, Dataset
from parwis.scores.readers.reading import Reading


@dataclass(frozen=True)
class FunctionSource:
    function: str
    parameters: dict[str, Any]
    downloads: list[Path]  # none, or the one file that lists the raw files

    def check(self, where: str) -> None:
        plugins.bind(plugins.load(self.function), self.parameters, where, len(self.downloads))

    def call(self, name: str) -> Any:
        listed = [json.loads(file.read_bytes())["files"] for file in self.downloads]
        lists = [[Path(file["name"]) for file in files] for files in listed]
        function = plugins.load(self.function)
        return function(*lists, **plugins.bind(function, self.parameters, name, len(lists)))


@dataclass(frozen=True)
class FileSource:
    file: str
    matrix: str | None
    reading: Reading


Origin = FunctionSource | FileSource


def source_of(config: Config, data: Variant, results: Path) -> Origin:
    dataset, where = data.dataset, f"dataset.{data.name}"
    if dataset.function and (dataset.download in config.download or not dataset.download):
        downloads = [results / f"downloads/{dataset.download}.json"] if dataset.download else []
        return FunctionSource(dataset.function, data.parameters, downloads)
    if dataset.file and dataset.problem == "winner":
        if data.parameters and not dataset.function:
            key = next(iter(data.parameters))
            raise ValueError(f"{where}: {unknown('key', key, Dataset.model_fields)}")
        if dataset.function and data.swept.keys() - {"truth"}:
            raise ValueError(f"{where}: its parameters take effect only with source=raw")
        return FileSource(dataset.file, dataset.matrix, dataset.read)
    if dataset.download:
        raise ValueError(f"{where} is not embedded: it needs source=raw")
    raise ValueError(f"{where} needs a function or, for the winner problem, a file")
