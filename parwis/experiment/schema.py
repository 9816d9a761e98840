"""The typed schema of the composed config. docs/configure.md explains each key."""

from typing import Annotated, Any, Literal, TypeVar

from annotated_types import Ge, MinLen
from pydantic import BeforeValidator, ConfigDict, StringConstraints

from parwis._util.validation import Schema
from parwis.io.options import Reading
from parwis.parameters import Count, Runs
from parwis.registry.catalogue import Algorithm, Problem

Value = TypeVar("Value")
Some = Annotated[list[Value], BeforeValidator(lambda v: v if isinstance(v, list) else [v])]
"""One value or a list of them."""
Sweep = Annotated[Some[Value], MinLen(1)]
FileName = Annotated[str, StringConstraints(pattern=r"^\w[\w.-]*$")]
Metric = Literal["recovery", "true_rank", "reported_rank", "top_k"]
FigureKind = Literal[
    "grid", "panels", "guarantee", "savings", "worlds", "found", "effort", "timing"
]
ANOMALY_FIGURES = ("found", "effort", "timing")


class Settings(Schema):
    """Set for the whole experiment, and overruled by a data set that sets its own."""

    budget_per_item: Sweep[Annotated[float, Ge(1)]] | None = None
    runs: Runs | None = None
    k: Sweep[Count] | None = None
    truth: Sweep[Literal["fit", "empirical", "answers"]] | None = None
    judge: dict[str, Sweep[Any] | None] = {}  # noqa: RUF012 (checked as Faults in each cell)


class Dataset(Settings):
    """A data set's YAML. Every further key is a parameter of its function."""

    model_config = ConfigDict(extra="allow")

    file: str | None = None
    matrix: str | None = None
    read: Reading = Reading()
    function: str | None = None
    download: str | None = None
    stand_in: str | None = None
    based_on: str | None = None
    without: Some[str] = []  # noqa: RUF012 (pydantic copies defaults)
    problem: Problem = "winner"
    family: str | None = None
    label: str | None = None

    @property
    def parameters(self) -> dict[str, Any]:
        return dict(self.model_extra or {})


class Archive(Schema):
    url: str
    hash: str | None
    unpacked: list[str] = []  # noqa: RUF012


class Figure(Schema):
    kind: FigureKind = "grid"
    datasets: Some[str] | None = None
    without: Some[str] = []  # noqa: RUF012
    understudy: str | None = None
    metric: Metric = "recovery"
    x: str = "budget_per_item"


class Config(Settings):
    name: FileName
    datasets: Some[str]
    raw_datasets: Some[str] | None
    algorithms: Sweep[str]
    seed: int
    runs_per_seed: Count
    seeds_per_job: Count | None
    source: Literal["embedded", "raw"] | None
    raw_dir: str | None
    data: Sweep[str] | None
    read: Reading
    claims: bool
    figures: dict[FileName, Figure | None]
    download: dict[FileName, Some[Archive]]
    algorithm: dict[str, Algorithm]
    dataset: dict[str, Dataset]
