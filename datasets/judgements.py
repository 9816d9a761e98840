"""Logs of real judges, with a row for each answer."""

from pathlib import Path

from parwis.model.evidence import Evidence
from parwis.model.log import Log
from parwis.scores.readers.read import read_file
from parwis.scores.readers.reading import Reading
from parwis.tables.files import load


def study(files: list[Path]) -> Evidence:
    """The items are sorted by name, as in the embedded win counts."""
    log = read_file(load(files[0]), Reading(kind="log")).contents
    assert isinstance(log, Log)
    return Log.joined([Log(sorted(log.items), log.answers[:0]), log]).evidence()
