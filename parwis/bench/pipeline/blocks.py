"""Finished blocks of runs, kept under a digest of all that decides them. Experiments share them."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from parwis._util.atomic import save_array, write_text

DISTRUSTED = "blocks/distrusted"
MoreRuns = Callable[[int, dict[str, Any]], tuple[Any, dict[str, Any]]]
"""Takes how many runs to add, and the state after the last; gives their rows, and the new state."""


@dataclass(frozen=True, repr=False)
class Blocks:
    folder: Path  # this experiment's results

    def __repr__(self) -> str:
        return "Blocks()"  # where a run came from has no part in a job's digest

    def distrust_all(self) -> None:
        """From now on, this experiment takes no block that has been computed so far."""
        write_text(self.folder / DISTRUSTED, "")

    def rows(self, digest: str, runs: int, more: MoreRuns) -> Any:
        """Give a block's first runs, and compute only those that no experiment has."""
        name = Path("blocks", digest[:2], digest)
        rows, state = self._longest(name, runs)
        if len(rows) >= runs:
            return rows[:runs]
        added, state = more(runs - len(rows), state)
        rows = np.concatenate([rows, added]) if len(rows) else added
        if state:  # it is named by the count, so that it can never go with other rows
            write_text(self.folder / f"{name}.{runs}.json", json.dumps(state))
        save_array(self.folder / f"{name}.npy", rows)
        return rows

    def _longest(self, name: Path, runs: int) -> tuple[Any, dict[str, Any]]:
        longest: Any = ()
        state: dict[str, Any] = {}
        mark = self.folder / DISTRUSTED
        since = mark.stat().st_mtime if mark.exists() else 0
        for folder in [self.folder, *self.folder.parent.iterdir()]:
            with suppress(OSError, ValueError, EOFError):
                if (folder / f"{name}.npy").stat().st_mtime < since:
                    continue
                rows = np.load(folder / f"{name}.npy")
                if len(rows) >= runs:
                    return rows, {}
                if len(rows) > len(longest):
                    state = json.loads((folder / f"{name}.{len(rows)}.json").read_bytes())
                    longest = rows
        return longest, state
