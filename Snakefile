"""download → convert → simulate → aggregate → plot. Usage: docs/reproduce.md."""

import gc
import shutil
from pathlib import Path

gc.set_threshold(200_000)  # collecting during the imports below takes longer than they do

from parwis._util.paths import PACKAGE
from parwis.bench.pipeline.aggregate import aggregate
from parwis.bench.pipeline.console import take_over_console
from parwis.bench.pipeline.convert import convert, convert_labelled
from parwis.bench.pipeline.download import download
from parwis.bench.pipeline.launch import launch, prepare_launches
from parwis.bench.pipeline.measure import measure
from parwis.bench.pipeline.plan import exit_on_a_slip, plan_or_exit
from parwis.bench.pipeline.plot import plot
from parwis.bench.pipeline.rerank import rerank
from parwis.bench.pipeline.simulate import precompile, simulate
from parwis.bench.pipeline.stale import move_aside

plan = plan_or_exit(workflow)
console = take_over_console(workflow, plan)
prepare_launches()
gc.freeze()
RESULTS, FIGURES = plan.results, plan.figure_folder
CORES = workflow.resource_settings.cores or 1
CAPTIONS = PACKAGE / "bench" / "report" / "captions"
CONVERTED = "truth.npy", "extras.npz", "scores.csv", "about.json"
MARKER = ".snakemake/digests-kept"


report: str(CAPTIONS / "workflow.rst")


localrules:
    begin,
    download,


rule all:
    input:
        MARKER,
        # Asking for the runs too makes a fresh clone remake the committed tables and figures.
        plan.aggregation.inputs,
        plan.tables,
        [FIGURES / f"{name}.{kind}" for name in plan.plots for kind in ("png", "pdf")],


rule begin:
    """Snakemake keeps the digests in .snakemake. If that is lost, everything must run again."""
    output:
        touch(MARKER),


rule download:
    output:
        RESULTS / "downloads/{key}.json",
    log:
        RESULTS / "logs/download/{key}.log",
    params:
        digest=lambda w: plan.downloads[w.key].digest,
    threads: 1
    resources:
        mem_mb=1000,
        runtime=120,
    run:
        launch(download, plan.downloads[wildcards.key], threads, log[0])


rule convert:
    input:
        MARKER,
        lambda w: plan.conversions[w.key].inputs,
    output:
        [RESULTS / "data/{key}" / name for name in CONVERTED],
    log:
        RESULTS / "logs/convert/{key}.log",
    params:
        digest=lambda w: plan.conversions[w.key].digest,
    threads: 1
    resources:
        mem_mb=4000,
        runtime=20,
    run:
        launch(convert, plan.conversions[wildcards.key], threads, log[0])


rule precompile:
    output:
        RESULTS / "compiled/{key}",
    log:
        RESULTS / "logs/precompile/{key}.log",
    params:
        digest=lambda w: plan.compilations[w.key].code_digest,
    priority: 1
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    run:
        launch(precompile, plan.compilations[wildcards.key], threads, log[0])


rule simulate:
    input:
        lambda w: plan.runs[w.key].inputs,
    output:
        RESULTS / "runs/{key}.npy",
    log:
        RESULTS / "logs/simulate/{key}.log",
    params:
        digest=lambda w: plan.runs[w.key].digest,
    threads: lambda w: plan.sizes[w.key].threads(CORES, plan.comparisons)
    resources:
        mem_mb=lambda w: plan.sizes[w.key].mem_mb,
        runtime=lambda w: plan.sizes[w.key].minutes,
    run:
        launch(simulate, plan.runs[wildcards.key], threads, log[0])


rule convert_labelled:
    input:
        MARKER,
        lambda w: plan.conversions[w.key].inputs,
    output:
        RESULTS / "data/{key}/labelled.npy",
    log:
        RESULTS / "logs/convert_labelled/{key}.log",
    params:
        digest=lambda w: plan.conversions[w.key].digest,
    threads: 1
    resources:
        mem_mb=4000,
        runtime=20,
    run:
        launch(convert_labelled, plan.conversions[wildcards.key], threads, log[0])


rule rerank:
    input:
        lambda w: plan.runs[w.key].inputs,
    output:
        RESULTS / "trials/{key}.npy",
    log:
        RESULTS / "logs/rerank/{key}.log",
    params:
        digest=lambda w: plan.runs[w.key].digest,
    threads: lambda w: plan.sizes[w.key].threads(CORES, plan.comparisons)
    resources:
        mem_mb=lambda w: plan.sizes[w.key].mem_mb,
        runtime=lambda w: plan.sizes[w.key].minutes,
    run:
        launch(rerank, plan.runs[wildcards.key], threads, log[0])


rule measure:
    input:
        MARKER,
    output:
        RESULTS / "parts/{key}.csv",
    log:
        RESULTS / "logs/measure/{key}.log",
    params:
        digest=lambda w: plan.measurings[w.key].digest,
    threads: 1
    resources:
        mem_mb=2000,
        runtime=120,
    run:
        launch(measure, plan.measurings[wildcards.key], threads, log[0])


rule aggregate:
    input:
        plan.aggregation.inputs,
    output:
        [report(str(table), category="Tables and provenance") for table in plan.tables],
    log:
        RESULTS / "logs/aggregate.log",
    params:
        digest=lambda w: plan.aggregation.digest,
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    run:
        launch(aggregate, plan.aggregation, threads, log[0])


rule plot:
    input:
        MARKER,
        lambda w: plan.plots[w.key].inputs,
    output:
        report(FIGURES / "{key}.png", caption=str(CAPTIONS / "figure.rst"), category="Figures"),
        FIGURES / "{key}.pdf",
    log:
        RESULTS / "logs/plot/{key}.log",
    params:
        digest=lambda w: plan.plots[w.key].digest,
        caption=lambda w: plan.caption(w.key),
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    run:
        launch(plot, plan.plots[wildcards.key], threads, log[0])


onstart:
    with exit_on_a_slip():
        plan.check_algorithms()
        due = [Path(file) for job in workflow.dag.needrun_jobs() for file in job.output]
        console.say(move_aside(plan.config, due))
    shutil.rmtree(RESULTS / "logs", ignore_errors=True)
    console.start()


onsuccess:
    console.end("success")


onerror:
    console.end("error")
