"""What a run shows: a progress bar, then its results or the cause of its failure."""

import io
import logging
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from snakemake.settings.enums import Quietness
from snakemake_interface_logger_plugins.base import LogHandlerBase
from snakemake_interface_logger_plugins.common import LogEvent
from tqdm import tqdm

from parwis._util.messages import harmless
from parwis.bench.experiment.outputs import OVERVIEW
from parwis.bench.pipeline.plan import Plan

BAR = "{percentage:3.0f}% |{bar}| {desc} jobs, {elapsed} gone, about {remaining} left"
THE_REST = "For all other results, in about an hour: snakemake --cores 2 --config experiment=all"
_REPEATS_THE_CAUSE = ("Exiting because", "At least one job", "Shutting down", "Removing output")


class Console(LogHandlerBase):
    """Stands in front of Snakemake's own handler for the terminal. Its log file gets everything."""

    writes_to_stream = has_filter = has_formatter = True
    writes_to_file = needs_rulegraph = False

    def __init__(self, workflow: Any, plans: dict[str, Plan], usual: logging.Handler) -> None:
        super().__init__(settings := workflow.output_settings, None)
        self._workflow, self._plans, self._usual = workflow, plans, usual
        self._is_running, self._has_started, self._outcome = False, False, ""
        self._bar: Any = None
        self._is_silent = Quietness.ALL in (settings.quiet or ())
        self._passes_all = bool(settings.verbose or settings.debug_dag or settings.printshellcmds)

    def emit(self, record: logging.LogRecord) -> None:
        event, text = getattr(record, "event", None), record.getMessage()
        self._is_running |= event == LogEvent.WORKFLOW_STARTED or text.startswith("Assuming unres")
        if text.startswith("Nothing to be done"):
            self.end("success")
        elif self._is_running and not self._passes_all:
            if event == LogEvent.PROGRESS and self._bar is not None:
                self._advance(vars(record)["done"], vars(record)["total"])
            if record.levelno < logging.WARNING or self._is_explained(event, text):
                return
        with tqdm.external_write_mode(sys.stderr):
            self._usual.handle(record)

    def say(self, line: str | None) -> None:
        """Even a quiet run says this."""
        if line:
            print(line, file=sys.stderr)

    def start(self) -> None:
        self._has_started = True
        if not self._passes_all and not self._is_silent:
            stream = sys.stderr if sys.stderr.isatty() else io.StringIO()
            look = {"bar_format": BAR, "smoothing": 0, "leave": False, "ncols": 79}
            self._due = {job: self._effort(job) for job in self._workflow.dag.needrun_jobs()}
            total, count = sum(self._due.values()), f"0/{len(self._workflow.dag)}"
            self._bar = tqdm(desc=count, total=total, file=stream, **look)

    def end(self, outcome: str) -> None:
        self._outcome = outcome
        if self._bar is not None:
            self._bar.close()

    def close(self) -> None:
        """Snakemake calls this after its last word."""
        outcome = self._outcome
        self.end("")
        if outcome == "success" and not self._is_silent:
            self._show_results()
        elif outcome == "error":
            print(*self._log_files(), *self._traces(), *self._causes(), sep="\n", file=sys.stderr)
        super().close()

    def _effort(self, job: Any) -> int:
        plan = self._plans.get(job.wildcards.get("name") or "")
        return round(10 * plan.effort(job.rule.name, job.wildcards.get("key"))) if plan else 10

    def _advance(self, done: int, jobs: int) -> None:
        bar, before = self._bar, self._bar.n
        bar.desc = f"{done}/{jobs}"
        finished = [job for job in self._due if self._workflow.dag.finished(job)]
        bar.update(sum(map(self._due.pop, finished)))
        lines = 4 if len(self._plans) == 1 else 20  # that many in all, for a file
        if not sys.stderr.isatty() and lines * before // bar.total < lines * bar.n // bar.total:
            print(bar, file=sys.stderr)

    def _causes(self) -> list[str]:
        """A job writes its log only if it fails; so the cause is seen, wherever it ran."""
        causes = [text.partition("\n")[0] for text in self._job_logs().values()]
        return list(filter(None, dict.fromkeys(causes)))[:10]

    def _traces(self) -> list[str]:
        logs = [log for log, text in self._job_logs().items() if text.partition("\n")[2]]
        return [f"The job's traceback is in {log.as_posix()}" for log in logs[:1]]

    def _job_logs(self) -> dict[Path, str]:
        logs = sorted(log for p in self._plans.values() for log in p.results.glob("logs/**/*.log"))
        return {log: harmless(log.read_text(encoding="utf-8")) for log in logs}

    def _is_explained(self, event: LogEvent | None, text: str) -> bool:
        is_failure = event in (LogEvent.JOB_ERROR, LogEvent.ERROR)
        is_failure |= text.startswith(_REPEATS_THE_CAUSE)
        return is_failure and self._has_started and bool(self._causes())

    def _log_files(self) -> list[str]:
        files = self._workflow.logger_manager.get_logfile()
        return [f"Full log: {os.path.relpath(file)} (--verbose shows it)" for file in files]

    def _show_results(self) -> None:
        plans, lines = list(self._plans.values()), [""]
        if len(plans) == 1 and any(
            j.rule.name.startswith("aggregate") for j in self._workflow.dag.jobs
        ):
            with suppress(OSError):  # it is not made with --touch
                lines.append(harmless((plans[0].results / OVERVIEW).read_text(encoding="utf-8")))
        for plan in plans:
            figures = f" and figures in {plan.figure_folder.as_posix()}/" if plan.plots else ""
            lines.append(f"Tables are in {plan.results.as_posix()}/{figures}")
        lines += self._log_files()
        if list(self._plans) == ["paper"]:
            lines.append(THE_REST)
        print(*lines, sep="\n", file=sys.stderr)


def take_over_console(workflow: Any, plans: dict[str, Plan]) -> Console:
    """A dry run and a cluster's job keep Snakemake's own output."""
    logger = workflow.logger_manager.logger
    usual = [handler for handler in logger.handlers if handler.name == "DefaultStreamHandler"]
    console = Console(workflow, plans, usual[0] if usual else logging.NullHandler())
    if workflow.is_main_process and not workflow.output_settings.dryrun:
        logger.handlers = [
            *(handler for handler in logger.handlers if handler not in usual),
            console,
        ]
    return console
