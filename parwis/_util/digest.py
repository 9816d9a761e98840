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
    sources, waiting = {path: path.read_bytes()}, [path]
    for source in waiting:
        is_in_package = source.is_relative_to(PACKAGE) and "workflow" not in source.parts
        folders = () if is_in_package else (path.parent, *own)
        for found in _imported_files(source, sources[source], folders):
            if found not in sources and found != WORDING:
                sources[found] = found.read_bytes()
                waiting.append(found)
    return hashlib.sha256(b"".join(sources.values())).hexdigest()[:16]


@cache
def _imported_files(source: Path, code: bytes, folders: tuple[Path, ...]) -> list[Path]:
    files = []
    for level, module in _imports(code):
        parts = module.split(".")
        is_ours = parts[0] == "parwis"
        roots = [PACKAGE.parent] if is_ours else folders
        # A user's package may do anything in its __init__.py; ours only list names.
        for depth in range(len(parts) if is_ours else 1, len(parts) + 1):
            for root in source.parents[level - 1 : level] if level else roots:
                stem = root.joinpath(*parts[:depth])
                files += [Path(f"{stem}.py"), stem / "__init__.py", stem / "__init__.pyi"]
    return [file for file in dict.fromkeys(files) if file.is_file()]


def _imports(code: bytes) -> Iterator[tuple[int, str]]:
    """Yield the leading dots and the name of all that may be a module, inside functions too."""
    nodes: list[ast.AST] = [ast.parse(code)]
    for node in nodes:
        # Most nodes are expressions, and none of those holds an import.
        nodes += [child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.expr)]
        if isinstance(node, ast.Import):
            yield from ((0, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.level, node.module or ""
            for alias in node.names:
                yield node.level, f"{node.module or ''}.{alias.name}".lstrip(".")
