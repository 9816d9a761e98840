"""Where the workflow's files are, how outputs are written, and when code has changed."""

import ast
import hashlib
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parent
# A wheel carries the Snakefile and its folders inside the package; a checkout has them beside it.
WORKFLOW = PACKAGE / "workflow" if (PACKAGE / "workflow").is_dir() else PACKAGE.parent


def locate(name: str) -> Path:
    """Find a file that a YAML names: the current folder first, then what parwis ships."""
    path = Path(name).expanduser()
    shipped = PACKAGE.parent / path if path.parts[:1] == ("parwis",) else WORKFLOW / path
    if path.exists():
        return path.absolute()
    if shipped.exists():
        return shipped
    raise ValueError(f"{name}: no such file")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` only once it is written whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    scratch = path.with_name(f".{os.urandom(4).hex()}.{path.name}")
    try:
        yield scratch
        scratch.replace(path)
    finally:
        scratch.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as scratch:
        scratch.write_text(text, encoding="utf-8", newline="")


def save_array(path: Path, array: Any) -> None:
    import numpy as np

    # Through Python's own write, because numpy's does not say why a write failed.
    buffer = io.BytesIO()
    np.save(buffer, array)
    with replacing(path) as scratch:
        scratch.write_bytes(buffer.getbuffer())


@cache
def source_digest(path: Path) -> str:
    """Hash a source file with all that it imports from parwis or from its own folder."""
    sources = [path]
    for source in sources:
        sources += [found for found in _imports(source) if found not in sources]
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:16]


@cache
def _imports(source: Path) -> list[Path]:
    """Only imports at the top level count: compiled code cannot use any others."""
    modules = []
    for node in ast.parse(source.read_bytes()).body:
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    files = (
        (PACKAGE.parent if module.startswith("parwis.") else source.parent)
        / f"{module.replace('.', '/')}.py"
        for module in modules
    )
    return [file for file in files if file.is_file()]
