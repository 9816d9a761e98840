"""The plot rule: draw one figure of an experiment, as PNG and PDF."""

from dataclasses import dataclass
from pathlib import Path

from parwis._util.atomic import replacing
from parwis.bench.experiment.cells import cells_of, results_folder
from parwis.bench.experiment.outputs import anomaly_prefix
from parwis.bench.experiment.schema import ANOMALY_FIGURES, Config, Figure
from parwis.bench.pipeline.job import Job


@dataclass(frozen=True)
class Plot(Job):
    config: Config
    figure: Figure
    stem: Path


def plot(job: Plot, threads: int) -> None:
    import matplotlib as mpl

    from parwis.bench.report import anomaly_figures, style, summary_figures, winner_figures

    folder, kind = results_folder(job.config), job.figure.kind
    if kind in ANOMALY_FIGURES:
        folder /= anomaly_prefix(cells_of(job.config))
    modules = winner_figures, anomaly_figures, summary_figures
    draw = next(getattr(module, kind) for module in modules if hasattr(module, kind))
    with mpl.rc_context(style.rc_for(job.figure)):
        picture = draw(job.config, job.figure, folder)
        style.finish(picture, job.figure)
        # With no date or version inside, the same results give the same bytes.
        for suffix, metadata in ((".png", {"Software": None}), (".pdf", {"CreationDate": None})):
            with replacing(Path(f"{job.stem}{suffix}")) as scratch:
                picture.savefig(scratch, metadata=metadata)
            picture.set_layout_engine("none")  # the PDF takes the layout that the PNG has found
