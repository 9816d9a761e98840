"""download → convert → simulate → aggregate → plot. Usage: docs/reproduce.md."""

import gc
import shutil
import sys

gc.set_threshold(200_000)  # collecting during the imports below takes longer than they do

from parwis.pipeline.launch import launch
from parwis.pipeline.plan import plan_or_exit

plan = plan_or_exit(config)
gc.freeze()
RESULTS, FIGURES = str(plan.results), str(plan.figure_folder)


localrules:
    download,


rule all:
    input:
        # Asking for the runs too makes a fresh clone remake the committed tables and figures.
        plan.runs,
        plan.tables,
        [f"{FIGURES}/{name}.{kind}" for name in plan.figures for kind in ("png", "pdf")],


rule download:
    output:
        RESULTS + "/downloads/{key}.json",
    log:
        RESULTS + "/logs/download/{key}.log",
    params:
        spec=lambda w: plan.downloads[w.key].spec,
    threads: 1
    resources:
        mem_mb=1000,
        runtime=120,
    run:
        launch(params.spec, threads, log[0])


rule convert:
    input:
        lambda w: plan.conversions[w.key].inputs,
    output:
        RESULTS + "/data/{key}/truth.npy",
        RESULTS + "/data/{key}/about.json",
    log:
        RESULTS + "/logs/convert/{key}.log",
    params:
        spec=lambda w: plan.conversions[w.key].spec,
    threads: 1
    resources:
        mem_mb=4000,
        runtime=20,
    run:
        launch(params.spec, threads, log[0])


rule precompile:
    output:
        RESULTS + "/compiled/{key}",
    log:
        RESULTS + "/logs/precompile/{key}.log",
    priority: 1
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    run:
        # Not in `params`, or a new value for one job would rerun all that share the function.
        launch(plan.compilations[wildcards.key].spec, threads, log[0])


rule simulate:
    input:
        lambda w: plan.simulations[w.key].inputs,
    output:
        RESULTS + "/runs/{key}.npy",
    log:
        RESULTS + "/logs/simulate/{key}.log",
    params:
        spec=lambda w: plan.simulations[w.key].spec,
    threads: lambda w: plan.threads(w.key, workflow.resource_settings.cores or 1)
    resources:
        mem_mb=lambda w: plan.simulations[w.key].mem_mb,
        runtime=lambda w: plan.simulations[w.key].minutes,
    run:
        launch(params.spec, threads, log[0])


rule aggregate:
    input:
        plan.summary.inputs,
    output:
        plan.tables,
    log:
        RESULTS + "/logs/aggregate.log",
    params:
        spec=lambda w: plan.summary.spec,
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    run:
        launch(params.spec, threads, log[0])


rule plot:
    input:
        lambda w: plan.figures[w.key].inputs,
    output:
        multiext(FIGURES + "/{key}", ".png", ".pdf"),
    log:
        RESULTS + "/logs/plot/{key}.log",
    params:
        spec=lambda w: plan.figures[w.key].spec,
    threads: 1
    resources:
        mem_mb=2000,
        runtime=20,
    run:
        launch(params.spec, threads, log[0])


onstart:
    shutil.rmtree(plan.results / "logs", ignore_errors=True)


onsuccess:
    print(f"Tables are in {RESULTS}/ and figures in {FIGURES}/", file=sys.stderr)


onerror:
    # Repeated here, so that the cause comes last and is seen even when the job ran elsewhere.
    for failure in sorted(plan.results.glob("logs/**/*.log")):
        print(failure.read_text(encoding="utf-8"), end="", file=sys.stderr)
