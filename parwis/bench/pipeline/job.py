"""What all jobs share, and the one test of whether a job must run again."""

import inspect
import sys
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from parwis._util.digest import file_digest, imported_packages, source_digest, text_digest

NO_PART_IN_RESULTS = set("annotated_types joblib parwis platformdirs pooch pydantic tqdm".split())


@dataclass(frozen=True)
class Job:
    """A subclass's fields are all that its function is told. Both live in one module.

    The function imports its own heavy libraries, or a run with nothing to do would wait for them.
    """

    title: str
    inputs: list[Path]
    reads: list[Path]  # the plug-ins and data files that no rule makes

    @cached_property
    def digest(self) -> str:
        """Of the settings, code, libraries and data. Snakemake reruns a job if it changes."""
        settings = {key: value for key, value in vars(self).items() if key != "reads"}
        return text_digest(repr((settings, code_digest(type(self), self.reads))))


def code_digest(kind: type[Job], reads: list[Path]) -> str:
    return text_digest(repr([digest_of(file) for file in (Path(inspect.getfile(kind)), *reads)]))


@cache
def digest_of(path: Path) -> str:
    if path.suffix != ".py":
        return file_digest(path)
    packages = imported_packages(path) - sys.stdlib_module_names - NO_PART_IN_RESULTS
    versions = [_version(package) for package in sorted(packages | {"numba", "numpy", "scipy"})]
    return repr((source_digest(path), sys.version_info[:2], versions))


@cache
def _version(package: str) -> str | None:
    try:
        return version({"sklearn": "scikit-learn"}.get(package, package))
    except PackageNotFoundError:  # a module of the user's, or one that is installed by another name
        return None
