"""Show users' names and values within a one-line message."""

import sys
import warnings
from collections.abc import Iterable


def unknown(what: str, name: object, choices: Iterable[object]) -> ValueError:
    listed = ", ".join(map(str, choices)) or "none"
    return ValueError(f'unknown {what} "{name}"; valid choices: {listed}')


def some(names: Iterable[object], most: int = 5) -> str:
    """Quote the first few names and count the rest."""
    quoted = [quote(name) for name in names]
    more = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + more


def quote(value: object) -> str:
    """Show a user's text within one short line."""
    text = printable(str(value))
    return f'"{text[:77]}..."' if len(text) > 80 else f'"{text}"'


def printable(text: str) -> str:
    """Spell out control characters, so that text cannot steer a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


def warn(source: object, problem: str) -> None:
    warnings.warn(f"{source}: {problem}", stacklevel=2)


def show_warning(message: object, *_: object, **__: object) -> None:
    """In place of `warnings.showwarning`, whose file and line mean nothing to a user."""
    print(f"warning: {message}", file=sys.stderr)
