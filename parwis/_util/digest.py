"""A digest of a source file and of the code that it imports. docs/configure.md has the limits."""

import ast
import hashlib
import site
import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from parwis._util.paths import PACKAGE

WORDING = PACKAGE / "_util" / "messages.py"
"""It only words errors, so no result depends on it."""


def source_digest(path: Path) -> str:
    installed = (sys.prefix, sys.base_prefix, site.getusersitepackages())
    own = [Path(folder) for folder in sys.path if not folder.startswith(installed)]
    sources = [path]
    for source in sources:
        for found in _imported_files(source, [path.parent, *own]):
            if found not in sources and found != WORDING:
                sources.append(found)
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


def _imported_files(source: Path, folders: list[Path]) -> Iterator[Path]:
    for level, module in _imports(source.read_bytes()):
        parts = module.split(".")
        if level:
            roots = source.parents[level - 1 : level]
        else:
            roots = (PACKAGE.parent,) if parts[0] == "parwis" else tuple(folders)
        # A user's package may do anything in its __init__.py; ours only list names.
        for depth in range(len(parts) if parts[0] == "parwis" else 1, len(parts) + 1):
            for stem in (root.joinpath(*parts[:depth]) for root in roots):
                files = Path(f"{stem}.py"), stem / "__init__.py", stem / "__init__.pyi"
                yield from filter(Path.is_file, files)


@cache
def _imports(code: bytes) -> list[tuple[int, str]]:
    """Give the leading dots and the name of all that may be a module, inside functions too."""
    found = []
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import):
            found += [(0, alias.name) for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = node.module or ""
            found.append((node.level, module))
            found += [(node.level, f"{module}.{alias.name}".lstrip(".")) for alias in node.names]
    return found
