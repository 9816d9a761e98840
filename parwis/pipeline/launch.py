"""Run a rule's job in a process of its own, forked from one that has done the slow imports."""

import gc
import json
import multiprocessing
import os
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from joblib.externals.loky import get_reusable_executor
from snakemake.exceptions import WorkflowError

from parwis.plugins import describe

_FORKS = multiprocessing.get_context("forkserver")
# Each fork imports the main script again, and with it Snakemake's command line.
_FORKS.set_forkserver_preload(
    ["snakemake.cli", __name__, "parwis.pipeline.simulate", "parwis.pipeline.sources"]
)


def launch(spec_text: str, threads: int, log: str) -> None:
    # Threaded linear algebra adds in another order, and results must not depend on the cores.
    os.environ.update({f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")})
    os.environ["PYTHONSAFEPATH"] = "1"  # a user's random.py must not replace Python's
    spec = json.loads(spec_text)
    outcome, report = _FORKS.Pipe(duplex=False)
    job = _FORKS.Process(target=_work, args=(spec, threads, report))
    with report:
        job.start()
    try:
        cause = outcome.recv()
    except EOFError:
        cause = "its process died: it crashed, was killed or ran out of memory"
    job.join()
    if cause is not None:
        message = f"error: {spec['title']}: {cause}"
        with suppress(OSError):
            Path(log).write_text(f"{message}\n", encoding="utf-8")
        raise WorkflowError(message)


def _work(spec: dict[str, Any], threads: int, report: Connection) -> None:
    gc.freeze()  # collecting would copy every page that the fork shares
    warnings.showwarning = lambda text, *_: print(f"warning: {text}", file=sys.stderr)
    if "source" in spec and not spec["source"].get("downloaded"):
        warnings.simplefilter("ignore", UserWarning)  # planning has already shown them
    cause = None
    try:
        import_module(f"parwis.{spec['step']}").run(spec, threads)
    except KeyboardInterrupt:
        cause = "interrupted"
    except Exception as error:
        cause = describe(error)
    if any(child.name.startswith("Loky") for child in multiprocessing.active_children()):
        # A fork skips joblib's exit hooks, and would wait minutes for its workers to time out.
        get_reusable_executor(reuse=True).terminate(kill_workers=True)
    with suppress(BrokenPipeError):  # Snakemake may have been killed meanwhile
        report.send(cause)
