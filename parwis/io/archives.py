"""Stream a source's files, whether they lie loose or in archives, with nothing unpacked to disk."""

import gzip
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from pathlib import Path
from typing import IO, cast


def members(files: Iterable[Path], *patterns: str) -> Iterator[tuple[str, IO[bytes]]]:
    """Yield the name and stream of each file that matches. Read one before asking for the next."""
    for path in files:
        with path.open("rb") as stream:
            yield from _members(path.name, stream, patterns)


def read_member(files: Iterable[Path], pattern: str) -> bytes:
    for _, stream in members(files, pattern):
        return stream.read()
    raise ValueError(f"no file called {pattern} among the raw files")


def _members(
    name: str, stream: IO[bytes], patterns: tuple[str, ...]
) -> Iterator[tuple[str, IO[bytes]]]:
    name = name.rpartition("/")[2]
    if name.endswith(".gz"):
        yield from _members(name[:-3], cast(IO[bytes], gzip.GzipFile(fileobj=stream)), patterns)
    elif name.endswith(".zip"):
        with zipfile.ZipFile(stream) as archive:
            for inner in sorted(archive.namelist()):
                yield from _members(inner, archive.open(inner), patterns)
    elif name.endswith(".tar"):
        with tarfile.open(fileobj=stream, mode="r|", bufsize=2**16) as tar:
            for entry in tar:
                if entry.isfile() and (inside := tar.extractfile(entry)):
                    yield from _members(entry.name, inside, patterns)
    elif any(fnmatch(name, pattern) for pattern in patterns):
        yield name, stream
