"""The same items can be judged in several rounds. Each is a study with a file of its own."""

from itertools import count, takewhile
from pathlib import Path

from parwis._util.journal import beside, is_stored


class Rounds:
    """Their files are ITEMS.parwis, ITEMS.2.parwis, …"""

    def __init__(self, items: Path) -> None:
        self._first = beside(items)
        self._stored = list(takewhile(is_stored, map(self._file, count(1))))
        self.latest = self._file(len(self._stored))
        self.next = self._file(len(self._stored) + 1)

    def label(self, study: Path) -> str:
        """Say which round a study is, if there are several."""
        files = [file.resolve() for file in self._stored]
        is_one_of_several = len(files) > 1 and study.resolve() in files
        return f"Round {files.index(study.resolve()) + 1}" if is_one_of_several else ""

    def _file(self, number: int) -> Path:
        return self._first if number <= 1 else self._first.with_suffix(f".{number}.parwis")
