"""A whole study in one call."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from parwis._util.resume import RULES, Rule
from parwis.parameters import Wanted
from parwis.scores.guess import Guess
from parwis.study.result import Result
from parwis.study.running.compare_function import Compare, check_compare
from parwis.study.running.run_loop import RunOptions
from parwis.study.spec import Options
from parwis.study.start_or_resume import Call, Logs
from parwis.study.study import Study


def find_winner(
    items: Iterable[Any],
    compare: Compare,
    budget: int | None = None,
    algorithm: str | type | None = None,
    seed: int | None = None,
    path: str | Path | None = None,
    *,
    k: Wanted | None = None,
    log: Logs | None = None,
    repeats: bool | None = None,
    cases: Iterable[Any] | None = None,
    prior: Guess | None = None,
    group: int | None = None,
    certify: float | None = None,
    margin: float | None = None,
    workers: int = 1,
    confidence: float | None = None,
    progress: bool = True,
    both_orders: bool | None = None,
    retries: int = 0,
    judge: str | None = None,
    timeout: float | None = None,
) -> Result:
    """Find the best item. `compare(a, b)` returns the better one, `parwis.TIE` or `parwis.SKIP`.

    It may be an `async def`, and with `cases` it is called as `compare(a, b, case)`. With a
    `group`, it gets that many items, and returns the best. If it raises, its exception carries
    the study as `.study`, with every answer so far.
    """
    check_compare(compare)
    run = RunOptions(
        workers=workers,
        confidence=confidence,
        progress=progress,
        both_orders=both_orders,
        retries=retries,
        judge=judge,
        timeout=timeout,
    )
    options = Options(
        budget=budget,
        algorithm=algorithm,
        seed=seed,
        k=k,
        repeats=repeats,
        group=group,
        certify=certify,
        margin=margin,
    )
    study = Study._of(Call(items, path, options, cases=cases, log=log, prior=prior, run=run))
    try:
        return study.run(compare, **run._asdict())
    except BaseException as error:
        vars(error)["study"] = study
        error.add_note(f"parwis kept {study.spent} answers; {_going_on(run)} goes on")
        raise


def _going_on(run: RunOptions) -> str:
    """Spell the call that resumes a run, with those of its options that a study does not store."""
    options = [
        f", {key}={value!r}"
        for key, value in run._asdict().items()
        if RULES[key] is Rule.THIS_RUN and value != RunOptions._field_defaults[key]
    ]
    return f"error.study.run(compare{''.join(options)})"
