"""Each rule's jobs, by the wildcard in their output's name. All is checked before any starts."""

import logging
import math
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, cast

from parwis._util import plugins
from parwis._util.catalogue import Algorithm
from parwis._util.messages import notes, show_warning, warn
from parwis._util.paths import locate
from parwis.bench.experiment.cells import Cell, Variant, cells_of, parts_of, results_folder, slug
from parwis.bench.experiment.compose import compose_each
from parwis.bench.experiment.outputs import (
    caption_of,
    check_metrics,
    compared_cells,
    figures_of,
    table_names,
)
from parwis.bench.experiment.schema import Config, Figure
from parwis.bench.experiment.source import FileSource, FunctionSource, source_of
from parwis.bench.pipeline.aggregate import Aggregation
from parwis.bench.pipeline.blocks import Blocks
from parwis.bench.pipeline.convert import Conversion
from parwis.bench.pipeline.download import Download, edition_due
from parwis.bench.pipeline.job import code_digest
from parwis.bench.pipeline.measure import Measuring
from parwis.bench.pipeline.plot import Plot
from parwis.bench.pipeline.request import Request
from parwis.bench.pipeline.rerank import Reranking
from parwis.bench.pipeline.simulate import Compilation, Simulation
from parwis.bench.report.typeset import rst_text
from parwis.parameters import MAX_BUDGET, check_size_with_features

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

    from parwis.bench.experiment.truth import features_of, load_source, truth_of

    with warnings.catch_warnings(action="ignore"):  # the job will show them
        fitted = load_source(job.name, source)
        features_of(job.name, source, job.features, list(fitted.scores.index))
        return len(truth_of(job.name, fitted, kind))


def check_size(cell: Cell, algorithm: Algorithm, n: int) -> None:
    algorithm.check_task(cell.algorithm, n, cell.group)
    if algorithm.takes_features:
        unit = 1 if cell.budget_key == "budget" else n
        check_size_with_features(n, round(max(cell.budgets) * unit))
    cell.setting.check(
        n, has_scores=cell.data.truth in ("fit", "given"), has_voters=cell.data.truth == "voters"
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


class Plan:
    def __init__(self, config: Config) -> None:
        self.config, cells = config, cells_of(config)
        self._cells = cells
        check_metrics(config, cells)
        if config.reference:
            compared_cells(config, cells)
        elif config.table.tune_on:
            raise ValueError("table.tune_on needs a reference, such as reference=optimist")
        self.results, self.figure_folder = results_folder(config), Path("figures", config.name)
        self.store = Blocks(self.results)
        self.downloads = {name: self._download(name) for name in config.download}
        variants = {cell.data.key: cell.data for cell in cells}
        self.conversions = {key: self._conversion(data) for key, data in variants.items()}
        self._items = {key: count_items(self.conversions[key], d) for key, d in variants.items()}

        self.compilations: dict[str, Compilation] = {}
        self.runs: dict[str, Simulation | Reranking] = {}
        self.sizes: dict[str, Size] = {}
        for cell in cells:
            self._add_runs(cell)
        self.comparisons = sum(size.comparisons for size in self.sizes.values())

        self.measurings = {job.output.stem: job for job in self._measurings()}

        self.tables = [self.results / name for name in table_names(config, cells)]
        run_files = [job.output for job in self.runs.values()]
        run_files += [job.output for job in self.measurings.values()]
        self.aggregation = Aggregation("aggregate", run_files, [], config)
        figures = figures_of(config, cells)
        self.plots = {name: self._plot(name, figure) for name, figure in figures.items()}

    def check_algorithms(self) -> None:
        """Check their parameters. That loads their code, so it waits until a job is due."""
        for cell in self._cells:
            entry = self.config.algorithm[cell.algorithm]
            entry.bound(f"algorithm.{cell.algorithm}", cell.parameters)
        for job in self.measurings.values():
            job.source.check(job.title)

    @property
    def targets(self) -> list[Path]:
        """Asking for the runs too makes a fresh clone remake the committed tables and figures."""
        figures = [f"{plot.stem}.{kind}" for plot in self.plots.values() for kind in ("png", "pdf")]
        return [*self.aggregation.inputs, *self.tables, *map(Path, figures)]

    def effort(self, rule: str, key: str | None) -> float:
        """Guess a job's seconds, for the estimate of the time left."""
        if rule in ("simulate", "rerank"):
            return 0.3 + 3e-7 * self.sizes[str(key)].comparisons
        return {"measure": 60.0, "precompile": 3.0}.get(rule, 1.0)

    def caption(self, figure: str) -> str:
        """For Snakemake's report, which reads it as reStructuredText."""
        return rst_text(caption_of(self.config, self.plots[figure].figure))

    def _measurings(self) -> Iterator[Measuring]:
        for name, keys in self.config.measurements.items():
            assert keys is not None
            for output, parameters in parts_of(self.config, name).items():
                downloads = [self.downloads[keys.download].output] if keys.download else []
                inputs = list(downloads)
                if keys.for_datasets:
                    is_labelled = self.config.dataset[parameters["dataset"]].problem == "anomalies"
                    file = "labelled.npy" if is_labelled else "truth.npy"
                    inputs.append(self.results / "data" / slug(parameters["dataset"]) / file)
                    parameters = parameters | {"dataset": str(inputs[-1])}
                yield Measuring(
                    title=f"measurements.{name}",
                    inputs=inputs,
                    reads=[plugins.file_and_name(keys.function)[0]],
                    source=FunctionSource(keys.function, parameters, downloads),
                    output=output,
                )

    def _plot(self, name: str, figure: Figure) -> Plot:
        return Plot(
            title=f"plot {name}",
            inputs=[] if figure.kind == "guarantee" else self.tables,  # that one draws a formula
            reads=[],
            config=self.config,
            figure=figure,
            stem=self.figure_folder / name,
        )

    def _download(self, name: str) -> Download:
        raw_dir = Path(self.config.raw_dir or "raw").expanduser()
        output = self.results / f"downloads/{name}.json"
        return Download(
            title=f"download {name}",
            inputs=[],
            reads=[],
            archives=self.config.download[name],
            raw_dir=raw_dir,
            output=output,
            edition=edition_due(output),
        )

    def _conversion(self, data: Variant) -> Conversion:
        source = source_of(self.config, data, self.results)
        if isinstance(source, FunctionSource):
            inputs, reads = source.downloads, [plugins.file_and_name(source.function)[0]]
        else:
            inputs, reads = [], [locate(name) for name in (source.file, source.matrix) if name]
        if isinstance(features := data.dataset.features, str):
            reads.append(locate(features))
        job = Conversion(
            title=f"convert {data.key}",
            inputs=inputs,
            reads=[*reads, *map(locate, data.prior_files)],
            name=data.name,
            source=source,
            truth=data.truth,
            prior_files=data.prior_files,
            features=features,
            folder=self.results / "data" / data.key,
        )
        if isinstance(source, FunctionSource) and not job.items_if_done():
            source.check(f"dataset.{data.name}")
        return job

    def _add_runs(self, cell: Cell) -> None:
        entry, n = self.config.algorithm[cell.algorithm], self._items[cell.data.key]
        folder = self.conversions[cell.data.key].folder
        title = f"simulate {slug(cell.algorithm, cell.swept)} on {cell.data.key}"
        code = [plugins.file_and_name(entry.function)[0]]
        metrics = {name: own.function for name, own in self.config.metrics.items()}
        stream = self.config.seed, cell.data.name, cell.algorithm
        for output, blocks in cell.parts(self.results).items():
            key, runs = f"{cell.data.key}/{output.stem}", blocks.stop - blocks.start
            if entry.problem == "anomalies":
                self.runs[key] = Reranking(
                    title=title,
                    inputs=[folder / "labelled.npy"],
                    reads=code,
                    function=entry.function,
                    parameters=cell.parameters,
                    output=output,
                    stream=stream,
                    forests=blocks,
                    code=code_digest(Reranking, code),
                    store=self.store,
                )
                self.sizes[key] = Size(items=0, comparisons=1e5 * runs)
                continue
            check_size(cell, entry, n)
            compiled = self._compile_first(code, entry.function, cell.parameters)
            files, generator = cell.data.prior_files, self._generator(cell.data)
            functions = [*metrics.values(), *([generator.function] if generator else [])]
            reads = code + [plugins.file_and_name(function)[0] for function in functions]
            self.runs[key] = Simulation(
                title=title,
                inputs=[folder / "truth.npy", compiled, folder / "extras.npz"],
                reads=reads,
                function=entry.function,
                parameters=cell.parameters,
                output=output,
                stream=stream,
                blocks=blocks,
                budgets=cell.budgets,
                budget_key=cell.budget_key,
                checkpoints=cell.checkpoints,
                setting=cell.setting._replace(self_duels=entry.self_duels),
                prior_row=files.index(cell.prior) if isinstance(cell.prior, str) else None,
                winner_only=entry.winner_only,
                metrics=metrics,
                generator=generator,
                code=code_digest(Simulation, reads),
                store=self.store,
            )
            self.sizes[key] = Size(n, cell.answers_in_a_run(n) * runs)

    def _generator(self, data: Variant) -> FunctionSource | None:
        """Give the function that draws each run's field, if the data set asks for that."""
        if not data.dataset.fresh:
            return None
        source = self.conversions[data.key].source
        is_generated = isinstance(source, FunctionSource) and not source.downloads
        describes_items = data.prior_files or data.dataset.features
        if not is_generated or "seed" not in data.parameters or describes_items:
            raise ValueError(
                f"dataset.{data.name}.fresh needs a function with the key seed, "
                "and no features or prior file"
            )
        return cast(FunctionSource, source)

    def _compile_first(self, code: list[Path], function: str, parameters: dict[str, Any]) -> Path:
        """Plan one job for each function, and give the file that marks it done."""
        key = slug(function)
        if key not in self.compilations:
            self.compilations[key] = Compilation(
                title=f"compile {function}",
                inputs=[],
                reads=code,
                function=function,
                uses=[],
                output=self.results / "compiled" / key,
            )
        job = self.compilations[key]
        if parameters not in job.uses:
            job.uses.append(parameters)
        return job.output


@contextmanager
def exit_on_a_slip() -> Iterator[None]:
    """End with one line on what is wrong."""
    try:
        with warnings.catch_warnings():
            warnings.showwarning = show_warning
            yield
    except (ValueError, OSError) as error:
        sys.exit(f"error: {plugins.describe(error)}")


@exit_on_a_slip()
def plans_or_exit(workflow: Any) -> dict[str, Plan]:
    """Plan what Snakemake was asked for: one experiment or several, by their names."""
    notes.setLevel(logging.WARNING)  # the overview at the end says how files were read
    request = Request.of_workflow(workflow)
    # Snakemake's own quoting for a job on a cluster breaks on quotes and dollars.
    workflow.config_settings.config_args = [request.as_argument()]
    configs = compose_each(request.overrides, request.settings)
    plans = {config.name: Plan(config) for config in configs}
    if workflow.output_settings.dryrun:
        for plan in plans.values():
            plan.check_algorithms()
    return plans
