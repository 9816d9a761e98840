"""download → convert → simulate → aggregate → plot. Usage: docs/reproduce.md."""

import gc
import re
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
from parwis.bench.pipeline.plan import exit_on_a_slip, plans_or_exit
from parwis.bench.pipeline.plot import plot
from parwis.bench.pipeline.rerank import rerank
from parwis.bench.pipeline.simulate import precompile, simulate
from parwis.bench.pipeline.stale import move_aside

plans = plans_or_exit(workflow)
console = take_over_console(workflow, plans)
prepare_launches()
gc.freeze()
RESULTS, FIGURES = Path("results/{name}"), Path("figures/{name}")
CORES = workflow.resource_settings.cores or 1
CAPTIONS = PACKAGE / "bench" / "report" / "captions"
CONVERTED = "truth.npy", "extras.npz", "scores.csv", "about.json"
MARKER = ".snakemake/digests-kept"


report: str(CAPTIONS / "workflow.rst")


wildcard_constraints:
    name="|".join(map(re.escape, plans)),


localrules:
    begin,
    download,


rule all:
    input:
        MARKER,
        [plan.targets for plan in plans.values()],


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
        digest=lambda w: plans[w.name].downloads[w.key].digest,
    threads: 1
    resources:
        mem_mb=1000,
        runtime=120,
    run:
        launch(download, plans[wildcards.name].downloads[wildcards.key], threads, log[0])


rule convert:
    input:
        MARKER,
        lambda w: plans[w.name].conversions[w.key].inputs,
    output:
        [RESULTS / "data/{key}" / name for name in CONVERTED],
    log:
        RESULTS / "logs/convert/{key}.log",
    params:
        digest=lambda w: plans[w.name].conversions[w.key].digest,
    threads: 1
    resources:
        mem_mb=4000,
        runtime=20,
    run:
        launch(convert, plans[wildcards.name].conversions[wildcards.key], threads, log[0])


rule precompile:
    output:
        RESULTS / "compiled/{key}",
    log:
        RESULTS / "logs/precompile/{key}.log",
    params:
        digest=lambda w: plans[w.name].compilations[w.key].code_digest,
    priority: 1
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    run:
        launch(precompile, plans[wildcards.name].compilations[wildcards.key], threads, log[0])


rule simulate:
    input:
        lambda w: plans[w.name].runs[w.key].inputs,
    output:
        RESULTS / "runs/{key}.npy",
    log:
        RESULTS / "logs/simulate/{key}.log",
    params:
        digest=lambda w: plans[w.name].runs[w.key].digest,
    threads: lambda w: plans[w.name].sizes[w.key].threads(CORES, plans[w.name].comparisons)
    resources:
        mem_mb=lambda w: plans[w.name].sizes[w.key].mem_mb,
        runtime=lambda w: plans[w.name].sizes[w.key].minutes,
    run:
        launch(simulate, plans[wildcards.name].runs[wildcards.key], threads, log[0])


rule convert_labelled:
    input:
        MARKER,
        lambda w: plans[w.name].conversions[w.key].inputs,
    output:
        RESULTS / "data/{key}/labelled.npy",
    log:
        RESULTS / "logs/convert_labelled/{key}.log",
    params:
        digest=lambda w: plans[w.name].conversions[w.key].digest,
    threads: 1
    resources:
        mem_mb=4000,
        runtime=20,
    run:
        launch(convert_labelled, plans[wildcards.name].conversions[wildcards.key], threads, log[0])


rule rerank:
    input:
        lambda w: plans[w.name].runs[w.key].inputs,
    output:
        RESULTS / "trials/{key}.npy",
    log:
        RESULTS / "logs/rerank/{key}.log",
    params:
        digest=lambda w: plans[w.name].runs[w.key].digest,
    threads: lambda w: plans[w.name].sizes[w.key].threads(CORES, plans[w.name].comparisons)
    resources:
        mem_mb=lambda w: plans[w.name].sizes[w.key].mem_mb,
        runtime=lambda w: plans[w.name].sizes[w.key].minutes,
    run:
        launch(rerank, plans[wildcards.name].runs[wildcards.key], threads, log[0])


rule measure:
    input:
        MARKER,
        lambda w: plans[w.name].measurings[w.key].inputs,
    output:
        RESULTS / "parts/{key}.csv",
    log:
        RESULTS / "logs/measure/{key}.log",
    params:
        digest=lambda w: plans[w.name].measurings[w.key].digest,
    priority: 1  # each is long, and one that came last would leave the other cores idle
    threads: 1
    resources:
        mem_mb=2000,
        runtime=120,
    run:
        launch(measure, plans[wildcards.name].measurings[wildcards.key], threads, log[0])


for experiment, plan in plans.items():  # a rule for each, as their tables differ

    rule:
        name:
            "aggregate" if len(plans) == 1 else f"aggregate_{experiment}"
        input:
            plan.aggregation.inputs,
        output:
            [report(str(table), category="Tables and provenance") for table in plan.tables],
        log:
            plan.results / "logs/aggregate.log",
        params:
            experiment=experiment,
            digest=lambda w, experiment=experiment: plans[experiment].aggregation.digest,
        threads: 1
        resources:
            mem_mb=2000,
            runtime=20,
        run:
            launch(aggregate, plans[params.experiment].aggregation, threads, log[0])


rule plot:
    input:
        MARKER,
        lambda w: plans[w.name].plots[w.key].inputs,
    output:
        report(FIGURES / "{key}.png", caption=str(CAPTIONS / "figure.rst"), category="Figures"),
        FIGURES / "{key}.pdf",
    log:
        RESULTS / "logs/plot/{key}.log",
    params:
        digest=lambda w: plans[w.name].plots[w.key].digest,
        caption=lambda w: plans[w.name].caption(w.key),
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    run:
        launch(plot, plans[wildcards.name].plots[wildcards.key], threads, log[0])


onstart:
    with exit_on_a_slip():
        due = [Path(file) for job in workflow.dag.needrun_jobs() for file in job.output]
        for plan in plans.values():
            plan.check_algorithms()
        asked = workflow.dag_settings
        is_forced = asked.forceall or asked.forcerun or asked.forcetargets
        for plan in plans.values():
            if is_forced and not set(due).isdisjoint(job.output for job in plan.runs.values()):
                plan.store.distrust_all()
            console.say(move_aside(plan.config, due))
            shutil.rmtree(plan.results / "logs", ignore_errors=True)
    console.start()


onsuccess:
    console.end("success")


onerror:
    console.end("error")
