"""`parwis triage`: a Reranker on a user's file, in a terminal."""

import warnings
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from click import echo

from parwis.anomalies.features import role_by_name
from parwis.anomalies.reranker import Reranker
from parwis.data.options import Layout
from parwis.data.table import Table, read_table
from parwis.data.write import refuse_overwriting, unguarded, write_csv
from parwis.journal import beside
from parwis.keyboard import keys
from parwis.messages import printable, quote


def triage_table(
    file: Path, ignore: list[str], study: Path | None, export: Path | None, **options: Any
) -> None:
    layout = Layout.check({key: options.pop(key) for key in Layout.model_fields})
    table, path = read_table(file, layout), study or beside(file)
    refuse_overwriting(export, file, path)
    if _has_no_header(table):
        table = table.headerless()
    ignored = {table.column(name) for name in ignore}
    frame = _typed(table, ignored)
    try:
        reranker = Reranker(frame, path=path, ignore=frame.columns[list(ignored)], **options)
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None
    if export:
        write_csv(_with_ranking(table, reranker), export)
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


def _has_no_header(table: Table) -> bool:
    """Numbers on top are data, unless they count the columns, as pandas's default header does."""
    top = table.headerless().head(1)
    counts = [name for name in table.header if name] == [
        str(i) for i in range(sum(map(bool, table.header)))
    ]
    return top.numeric_share(*range(len(table.header))) > 0.5 and not counts


def _typed(table: Table, ignored: set[int]) -> pd.DataFrame:
    """A column that is mostly numbers must be all numbers: a slip must not turn it into text."""
    columns = []
    for column, name in enumerate(table.header):
        values = table.cells[column].reset_index(drop=True)
        name = name or ("id" if any(table.header) else f"column {column + 1}")
        if column not in ignored and not role_by_name(name) and table.numeric_share(column) > 0.5:
            values = pd.Series(table.numbers(column, blanks=True)[0])
        columns.append(values.rename(name))
    frame = pd.concat(columns, axis=1)
    numbers = frame.select_dtypes("number")
    if numbers.shape[1] and (blank := numbers.isna().all(axis=1).to_numpy()).any():
        problem = (
            f"rows with no number at all, such as this one, rank as ordinary ({blank.sum():,})"
        )
        warnings.warn(
            f"{table.path}, line {table.line(int(blank.argmax()))}: {problem}", stacklevel=1
        )
    return frame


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


def _with_ranking(table: Table, reranker: Reranker) -> pd.DataFrame:
    """The file's own rows, oddest first, behind four columns of ours."""
    ranking = reranker.ranking()
    ours = {
        "triage_rank": 1 + np.arange(len(ranking)),
        "triage_row": ranking.index,
        "triage_score": ranking["score"].to_numpy(),
        "triage_label": ranking["label"].to_numpy(),
    }
    theirs = table.cells.iloc[ranking.index].reset_index(drop=True).map(unguarded)
    return pd.concat([pd.DataFrame(ours), theirs.set_axis(table.header, axis=1)], axis=1)
