"""Which tables an experiment writes. The plan and the jobs must agree on this."""

from parwis.experiment.cells import Cell
from parwis.experiment.schema import Config

TARGET_ALGORITHM, TARGET_BUDGET = "parwis-markov", 10
"""savings.csv asks what each algorithm needs to match this one at this budget per item."""


def anomaly_prefix(cells: list[Cell]) -> str:
    """Where an experiment holds both problems, the winner problem keeps the plain names."""
    return "anomalies/" if any(cell.data.dataset.problem == "winner" for cell in cells) else ""


def table_names(config: Config, cells: list[Cell]) -> list[str]:
    problems = {cell.data.dataset.problem for cell in cells}
    claims = ["claims.csv", "claims.md"] if config.claims else []
    names = ["config.yaml", "versions.yaml"]
    if "winner" in problems:
        names += ["summary.csv", "datasets.csv", *claims]
        if any(
            cell.algorithm == TARGET_ALGORITHM and TARGET_BUDGET in cell.budgets and is_plain(cell)
            for cell in cells
        ):
            names.append("savings.csv")
    if "anomalies" in problems:
        own = ["summary.csv", "timing.csv", "curves/found.csv", "wilcoxon.csv", *claims]
        names += [anomaly_prefix(cells) + name for name in own]
    return names


def is_plain(cell: Cell) -> bool:
    """Claims and savings rest on cells that are no variant of another and sweep nothing."""
    return cell.data.dataset.based_on is None and not cell.swept and not cell.data.swept
