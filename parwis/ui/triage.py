"""`parwis triage`: a Reranker on a user's file, in a terminal."""

from pathlib import Path
from typing import Any

import pandas as pd
from click import echo

from parwis._util.journal import beside
from parwis._util.messages import printable, quote
from parwis.anomalies.features import role_by_name
from parwis.anomalies.reranker import Reranker
from parwis.anomalies.table import has_no_header, typed_frame, with_ranking
from parwis.io.options import Layout
from parwis.io.table import read_table
from parwis.io.write import refuse_overwriting, write_csv
from parwis.ui.keyboard import keys


def triage_table(
    file: Path, ignore: list[str], study: Path | None, export: Path | None, **options: Any
) -> None:
    layout = Layout.check({key: options.pop(key) for key in Layout.model_fields})
    table, path = read_table(file, layout), study or beside(file)
    refuse_overwriting(export, file, path)
    if has_no_header(table):
        table = table.headerless()
    ignored = {table.column(name) for name in ignore}
    frame = typed_frame(table, ignored)
    try:
        reranker = Reranker(frame, path=path, ignore=frame.columns[list(ignored)], **options)
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None
    if export:
        write_csv(with_ranking(table, reranker), export)
        return

    echo(f"Answers are kept in {printable(str(path))}")
    # Text and ids help to recognise a row; a label would give the answer away.
    context = [
        column
        for column, name in enumerate(frame)
        if column not in ignored and role_by_name(name) != "a label"
        if role_by_name(name) or not pd.api.types.is_numeric_dtype(frame.iloc[:, column])
    ]
    choices = (key for key in keys() if key in ("y", "n", "s", "u", "q"))
    while (row := reranker.ask()) is not None:
        echo(f"\nLine {table.line(row)} ({_tally(reranker)})")
        for column in context[:6]:
            echo(f"  {printable(frame.columns[column])}: {quote(table.text(row, column))}")
        echo(_oddities(reranker.explain(row)))
        echo("Is it an anomaly? y yes · n no · s skip · u undo · q quit")
        if (choice := next(choices, "q")) == "q":
            break
        if choice == "s":
            reranker.skip(row)
        elif choice != "u":
            reranker.tell(row, choice == "y")
        elif reranker.answers:
            reranker.undo()
    echo(f"\n{_tally(reranker)}. The same command resumes; --export FILE writes the ranking.")


def _tally(reranker: Reranker) -> str:
    answers = list(reranker.answers.values())
    return f"anomalies: {answers.count(True)} of {len(answers) - answers.count(None)} answered"


def _oddities(features: pd.DataFrame) -> str:
    names = [printable(name)[:40] for name in features.index]
    width = max(len("feature"), *map(len, names))
    lines = [f"  {'feature':<{width}} {'value':>12} {'median':>12} {'percentile':>11}"]
    for name, (value, median, percentile) in zip(names, features.to_numpy(), strict=True):
        lines.append(f"  {name:<{width}} {value:12.6g} {median:12.6g} {percentile:11.1f}")
    return "\n".join(lines)
