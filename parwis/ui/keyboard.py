"""Single keys from a terminal, or from a pipe."""

import re
import sys
from collections.abc import Iterator

import click

# Escape sequences on Unix, and the two-character codes of Windows.
_ARROWS = {"D": "left", "C": "right", "B": "down", "A": "up"}
_ARROWS |= {"K": "left", "M": "right", "P": "down", "H": "up"}
_KEY = re.compile(r"(?:\x1b[\[O][\d;]*|[\x00\xe0])(.)|(\S)", re.DOTALL)


def keys() -> Iterator[str]:
    """Yield lower-case keys and the names of arrows, until the input ends or Ctrl-C."""
    while True:
        try:
            typed = click.getchar() if sys.stdin.isatty() else sys.stdin.readline()
        except (KeyboardInterrupt, EOFError):
            return
        if not typed:
            return
        for code, letter in _KEY.findall(typed):
            yield letter.lower() or _ARROWS.get(code, "")
