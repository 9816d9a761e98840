"""Run a rule's job in a process of its own, forked from one that has done the slow imports."""

import gc
import multiprocessing
import multiprocessing.util
import os
import signal
import sysconfig
import tempfile
import threading
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

import psutil
from snakemake.exceptions import WorkflowError

from parwis._util.messages import show_warning
from parwis._util.paths import PACKAGE, WORKFLOW
from parwis._util.plugins import describe
from parwis.bench.pipeline.download import Download
from parwis.bench.pipeline.job import Job

SomeJob = TypeVar("SomeJob", bound=Job)
CAN_FORK = "forkserver" in multiprocessing.get_all_start_methods()
# Each fork imports the main script again, and with it Snakemake's command line.
PRELOADED = [
    "snakemake.cli",
    __name__,
    "parwis.bench.pipeline.plan",
    "parwis.bench.experiment.truth",
]
PRELOADED += ["joblib", "parwis.bench.simulation.runner", "parwis.learners.parwis"]
PRELOADED += ["parwis.bench.report.winner_figures", "matplotlib.backends.backend_pdf"]
PRELOADED += ["numba.np.arrayobj"]  # cached code needs it
INTERRUPTED = "Interrupted. The same command goes on from here."

_was_interrupted = threading.Event()


def prepare_launches() -> None:
    """Call once, from the main thread."""
    # Threaded linear algebra adds in another order, and results must not depend on the cores.
    os.environ.update({f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")})
    os.environ["VECLIB_MAXIMUM_THREADS"] = "1"  # Apple's
    os.environ["TQDM_DISABLE"] = "1"  # a job's own progress would overwrite the workflow's
    os.environ["PYTHONSAFEPATH"] = "1"  # a user's random.py must not replace Python's
    if PACKAGE.parent == WORKFLOW:  # jobs must load this clone, even if another copy is installed
        folders = [sysconfig.get_path("stdlib"), str(WORKFLOW), os.environ.get("PYTHONPATH")]
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, folders))
    if CAN_FORK:
        multiprocessing.set_forkserver_preload(PRELOADED)
        if len(usual := tempfile.gettempdir()) > 60:  # too long for the path of the server's socket
            tempfile.tempdir = "/tmp"
            multiprocessing.util.get_temp_dir()
            tempfile.tempdir = usual
    with suppress(ValueError):  # a program may run Snakemake on another thread
        signal.signal(signal.SIGINT, _interrupt)


def launch(function: Callable[[SomeJob, int], None], job: SomeJob, threads: int, log: str) -> None:
    # On macOS, looking up the proxy settings can crash a forked process.
    method = "forkserver" if CAN_FORK and not isinstance(job, Download) else "spawn"
    context: Any = multiprocessing.get_context(method)
    outcome, report = context.Pipe(duplex=False)
    process = context.Process(target=_work, args=(function, job, threads, report))
    with report:
        process.start()
    try:
        cause, details = outcome.recv()
    except EOFError:
        cause, details = "its process died: it crashed, was killed or ran out of memory", ""
    process.join()
    if cause is not None:
        message = INTERRUPTED if _was_interrupted.is_set() else f"error: {job.title}: {cause}"
        with suppress(OSError):
            Path(log).write_text(f"{message}\n{details}", encoding="utf-8")
        raise WorkflowError(message)


def _work(function: Callable[[Any, int], None], job: Job, threads: int, report: Connection) -> None:
    gc.freeze()  # collecting would copy every page that the fork shares
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Snakemake's process ends this one
    threading.Thread(target=_end_with_parent, daemon=True).start()
    warnings.showwarning = show_warning
    cause, details = None, ""
    try:
        function(job, threads)
    except Exception as error:
        cause, details = describe(error), traceback.format_exc()
    if any(child.name.startswith("Loky") for child in multiprocessing.active_children()):
        from joblib.externals.loky import get_reusable_executor

        # A fork skips joblib's exit hooks, and would wait minutes for its workers to time out.
        get_reusable_executor(reuse=True).terminate(kill_workers=True)
    report.send((cause, details))


def _interrupt(*_: object) -> None:
    """Compiled code never sees Ctrl-C, and Snakemake would wait for it for ever."""
    _was_interrupted.set()
    for job in multiprocessing.active_children():
        _kill_tree(job.pid)
    raise KeyboardInterrupt


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        _kill_tree(os.getpid())


def _kill_tree(pid: int | None) -> None:
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        for process in [*root.children(recursive=True), root]:
            with suppress(psutil.Error):
                process.kill()
