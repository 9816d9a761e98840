"""Everything that the Snakefile needs to know, checked before any job starts."""

import json
import math
import re
import sys
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from parwis import plugins
from parwis.catalogue import Algorithm
from parwis.files import PACKAGE, locate, source_digest
from parwis.messages import unknown
from parwis.parameters import MAX_BUDGET
from parwis.pipeline.cells import Cell, Conversion, cells_of, results_folder, slug
from parwis.pipeline.compose import compose
from parwis.pipeline.convert import count_items
from parwis.pipeline.schema import ANOMALY_FIGURES, Config, Figure
from parwis.pipeline.tables import table_names

LARGE_FIELD = 500
MARKERS = tuple(".ov^<>12348spP*hH+xXDd|_")


@dataclass(frozen=True)
class Job:
    """`spec` is all that the job is told, so the job reruns exactly when that changes."""

    spec: str
    inputs: list[str] = field(default_factory=list)
    comparisons: float = 0
    items: int = 0

    @property
    def mem_mb(self) -> int:
        return 2000 + self.items // 1000 + min(self.items, 5000) ** 2 // 20_000

    @property
    def minutes(self) -> int:
        """A generous limit: 20 times what the slowest of our algorithms takes on a small field."""
        return 15 + math.ceil(self.comparisons * min(self.items, 5000) * 1e-6 / 60)


def _job(step: str, title: str, inputs: list[str], size: tuple[float, int], **spec: Any) -> Job:
    code = source_digest(PACKAGE.parent / f"parwis/{step.replace('.', '/')}.py")
    return Job(json.dumps({"step": step, "title": title, "code": code, **spec}), inputs, *size)


def _check_style(name: str, entry: Algorithm) -> None:
    # Without matplotlib, which would add a second to every start.
    if entry.color is not None and not re.fullmatch(r"#[0-9a-fA-F]{6}", entry.color):
        raise ValueError(f'algorithm.{name}.color={entry.color!r} should look like "#0072B2"')
    if entry.marker is not None and entry.marker not in MARKERS:
        raise ValueError(f"algorithm.{name}: {unknown('marker', entry.marker, MARKERS)}")


class Plan:
    """Each rule's jobs, by the wildcard in their output's name."""

    def __init__(self, config: Config) -> None:
        self.config, self.cells = config, cells_of(config)
        for name, entry in config.algorithm.items():
            _check_style(name, entry)
        self.results, self.figure_folder = results_folder(config), Path("figures", config.name)
        self._raw_dir = str(Path(config.raw_dir or "raw").expanduser())
        self.downloads = {name: self._download(name) for name in config.download}
        conversions = {cell.data.key: cell.data for cell in self.cells}
        self.conversions = {key: self._conversion(data) for key, data in conversions.items()}
        self.compilations: dict[str, Job] = {}
        self.simulations = dict(job for cell in self.cells for job in self._simulations(cell))
        self._work = sum(job.comparisons for job in self.simulations.values())
        self.tables = [str(self.results / name) for name in table_names(config, self.cells)]

        resolved = config.model_dump(mode="json", exclude_unset=True)
        self.runs = [f"{self.results}/runs/{key}.npy" for key in self.simulations]
        size = (0, 0)
        self.summary = _job("pipeline.aggregate", "aggregate", self.runs, size, config=resolved)
        self.figures = {
            name: _job(
                "report.plot",
                f"plot {name}",
                self.tables,
                size,
                config=resolved,
                figure=figure.model_dump(),
                stem=str(self.figure_folder / name),
            )
            for name, figure in self._figures().items()
        }

    def threads(self, key: str, cores: int) -> int:
        """Many small jobs keep the cores busy on their own; a large one needs its share of them."""
        return min(cores, math.ceil(4 * cores * self.simulations[key].comparisons / self._work))

    def _download(self, name: str) -> Job:
        return _job(
            "pipeline.download",
            f"download {name}",
            [],
            (0, 0),
            archives=[archive.model_dump() for archive in self.config.download[name]],
            raw_dir=self._raw_dir,
            output=f"{self.results}/downloads/{name}.json",
        )

    def _conversion(self, data: Conversion) -> Job:
        dataset, where = data.dataset, f"dataset.{data.name}"
        source: dict[str, Any]
        if dataset.function and (dataset.download in self.downloads or not dataset.download):
            inputs = (
                [f"{self.results}/downloads/{dataset.download}.json"] if dataset.download else []
            )
            plugins.bind(plugins.load(dataset.function), data.parameters, where, len(inputs))
            source = {"function": dataset.function, "parameters": data.parameters}
            source |= {"digest": plugins.digest(dataset.function), "downloaded": inputs}
        elif dataset.file and dataset.problem == "winner":
            if data.parameters and not dataset.function:
                keys = type(dataset).model_fields
                raise ValueError(f"{where}: {unknown('key', next(iter(data.parameters)), keys)}")
            if dataset.function and data.swept.keys() - {"truth"}:
                raise ValueError(f"{where}: its parameters take effect only with source=raw")
            files = {"file": dataset.file, "matrix": dataset.matrix}
            inputs = [str(locate(name)) for name in files.values() if name]
            source = files | {"read": dataset.read.model_dump(exclude_defaults=True)}
            source["stamps"] = [(Path(p).stat().st_size, Path(p).stat().st_mtime) for p in inputs]
        elif dataset.download:
            raise ValueError(f"{where} is not embedded: it needs source=raw")
        else:
            raise ValueError(f"{where} needs a function or, for the winner problem, a file")
        source["readers"] = readers = source_digest(PACKAGE / "pipeline/sources.py")
        spec = {"name": data.name, "source": source, "truth": data.truth}
        spec["folder"] = f"{self.results}/data/{data.key}"
        if dataset.problem == "anomalies":
            return _job("anomalies.prepare", f"convert {data.key}", inputs, (0, 0), **spec)
        if source.get("downloaded"):  # the embedded table has the size that the raw files will give
            embedded = {"file": dataset.file, "readers": readers}
            n = count_items(data.name, embedded, "fit") if dataset.file else 100
        else:
            n = count_items(data.name, source, data.truth)
        return _job("pipeline.convert", f"convert {data.key}", inputs, (0, n), **spec)

    def _simulations(self, cell: Cell) -> list[tuple[str, Job]]:
        entry, n = self.config.algorithm[cell.algorithm], self.conversions[cell.data.key].items
        entry.bound(f"algorithm.{cell.algorithm}", cell.parameters)
        data = f"{self.results}/data/{cell.data.key}/truth.npy"
        spec: dict[str, Any] = {
            "names": [self.config.seed, cell.data.name, cell.algorithm],
            "function": entry.function,
            "digest": plugins.digest(entry.function),
            "parameters": cell.parameters,
            "data": data,
        }
        step, work, inputs = "anomalies.trial", 1e5, [data]
        if entry.problem == "winner":
            step, work = "pipeline.simulate", n * sum(cell.budgets)
            inputs.append(self._compile_first(entry.function, cell.parameters))
            spec |= {"budgets": cell.budgets, "k": cell.k, "judge": cell.judge}
            spec["winner_only"] = entry.winner_only
            entry.check_size(cell.algorithm, n)
            if n > LARGE_FIELD and work * cell.runs > 1e7:
                warnings.warn(
                    f"{cell.data.name} has {n:,} items, which can take hours; for a first look, "
                    "try runs=20, algorithms=[optimist,select] or, for ratings, read.top=100",
                    stacklevel=1,
                )
            if cell.k >= n:
                raise ValueError(f"k={cell.k} is not below the {n} items of {cell.data.name}")
            if n * max(cell.budgets) > MAX_BUDGET:
                raise ValueError(
                    f"budget_per_item={max(cell.budgets):g} on the {n:,} items of "
                    f"{cell.data.name} is past the limit of {MAX_BUDGET:,} comparisons"
                )
        jobs = []
        for key, seeds in zip(cell.part_keys(), cell.parts, strict=True):
            title = f"simulate {slug(cell.algorithm, cell.swept)} on {cell.data.key}"
            size = (work * sum(runs for _, runs in seeds), n)
            span = {"first": seeds[0][0], "end": sum(seeds[-1]), "block": seeds[0][1]}
            output = f"{self.results}/runs/{key}.npy"
            jobs.append((key, _job(step, title, inputs, size, output=output, **span, **spec)))
        return jobs

    def _compile_first(self, function: str, parameters: dict[str, Any]) -> str:
        """Plan one job for each function, and give the file that marks it done."""
        key = f"{slug(function)}.{plugins.digest(function)}"
        output = f"{self.results}/compiled/{key}"
        spec = {"function": function, "parameters": parameters}
        job = _job("pipeline.precompile", f"compile {function}", [], (0, 0), output=output, **spec)
        self.compilations.setdefault(key, job)
        return output

    def _figures(self) -> dict[str, Figure]:
        """Keep the figures that have something to show; give every other data set its own."""
        figures, shown = {}, set()
        for name, figure in self.config.figures.items():
            if figure is None:
                continue
            problem = "anomalies" if figure.kind in ANOMALY_FIGURES else "winner"
            cells = [
                cell
                for cell in self.cells
                if cell.data.dataset.problem == problem
                and cell.algorithm not in figure.without
                and (
                    cell.data.name in figure.datasets
                    if figure.datasets is not None
                    else cell.data.dataset.based_on is None or problem == "anomalies"
                )
            ]
            axes = {"budget_per_item", *(key for c in cells for key in c.swept | c.data.swept)}
            if figure.kind == "savings" and not any("savings" in table for table in self.tables):
                continue
            if figure.kind == "guarantee":
                figures[name] = figure
            elif cells and figure.x in axes:
                present = dict.fromkeys(cell.data.name for cell in cells)
                datasets = [dataset for dataset in figure.datasets or present if dataset in present]
                figures[name] = figure.model_copy(update={"datasets": datasets})
                shown |= set(datasets) if figure.kind != "savings" else set()
            elif cells and figure.x not in {key for c in cells for key in c.data.parameters}:
                raise ValueError(f"figures.{name}.x: {unknown('swept key', figure.x, axes)}")
        for cell in self.cells:
            if cell.data.name not in shown and cell.data.dataset.problem == "winner":
                figures.setdefault(slug(cell.data.name), Figure(datasets=[cell.data.name]))
        return figures


def plan_or_exit(config: dict[str, Any]) -> Plan:
    """Plan from Snakemake's `--config`, or end with one line on what is wrong."""
    try:
        for key in config.keys() - {"overrides"}:
            raise ValueError(f'unknown --config key "{key}"; say overrides="{key}={config[key]}"')
        overrides = config.get("overrides") or ""
        with warnings.catch_warnings():
            warnings.showwarning = lambda text, *_: print(f"warning: {text}", file=sys.stderr)
            return Plan(compose(overrides if isinstance(overrides, list) else str(overrides)))
    except (ValueError, OSError) as error:
        sys.exit(f"error: {plugins.describe(error)}")
