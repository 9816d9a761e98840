"""`parwis scores`: a file's scores, and on request their reliability and a figure."""

import sys
from pathlib import Path
from typing import Any

import pandas as pd

from parwis._util.atomic import check_outputs
from parwis._util.messages import harmless, warn
from parwis._util.progress import progress
from parwis.scores.readers.reading import Reading
from parwis.scores.reliability import reliability_of
from parwis.scores.scores import Fitted, in_unit, read_fitted, score_table
from parwis.tables.write import csv_text, write_csv


def print_scores(
    files: tuple[Path, ...],
    intervals: bool,
    unit: str,
    reliability: bool,
    output: Path | None,
    plot: Path | None,
    **options: Any,
) -> None:
    check_outputs([output, plot], files)
    if plot and plot.suffix.lower() not in (".png", ".pdf", ".svg"):
        raise ValueError(f"--plot {plot}: the name must end in .png, .pdf or .svg")
    fitted = read_fitted(files, _reading(options))
    table = score_table(fitted, intervals)
    report = reliability_of(fitted).report() if reliability else None
    if plot:
        _plot(fitted, table, files[0].name if len(files) == 1 else f"{len(files)} files", plot)
    table = in_unit(table, unit, fitted)
    if output:
        write_csv(table.reset_index(), output)
    else:
        sys.stdout.write(harmless(csv_text(table.reset_index())) + ("\n" if report else ""))
    if report:
        print(harmless(report))


@progress("drawing")
def _plot(fitted: Fitted, table: pd.DataFrame, title: str, path: Path) -> None:
    from parwis.scores.figure import draw_scores  # Matplotlib is slow to import

    try:
        table = table if "low" in table else score_table(fitted, intervals=True)
    except ValueError as error:
        warn(error, "the plot has none")
    draw_scores(table, title, path)


def _reading(options: dict[str, Any]) -> Reading:
    columns = dict(_split(word, "column", "ROLE=NAME") for word in options["columns"])
    # A verdict such as A=B has an equals sign of its own.
    outcomes = dict(
        _split(word, "outcome", "VALUE=SIDE", last=True) for word in options["outcomes"]
    )
    rows: dict[str, dict[str, list[str]]] = {"where": {}, "without": {}}
    for flag, conditions in rows.items():
        for column, value in (_split(word, flag, "COLUMN=VALUE") for word in options[flag]):
            conditions.setdefault(column, []).append(value)
    return Reading.check(options | rows | {"columns": columns, "outcomes": outcomes})


def _split(word: str, flag: str, form: str, last: bool = False) -> tuple[str, str]:
    key, equals, value = word.rpartition("=") if last else word.partition("=")
    if not equals:
        raise ValueError(f"--{flag} takes {form}, and not {word}")
    return key, value
