"""Draw one figure of an experiment, as PNG and PDF."""

from pathlib import Path
from typing import Any

import matplotlib as mpl

from parwis.files import replacing
from parwis.pipeline.cells import cells_of, results_folder
from parwis.pipeline.schema import ANOMALY_FIGURES, Config, Figure
from parwis.pipeline.tables import anomaly_prefix
from parwis.report import anomalies, curves
from parwis.report.style import RC


def run(spec: dict[str, Any], threads: int) -> None:
    config, figure = Config.check(spec["config"]), Figure.check(spec["figure"])
    folder, draw = results_folder(config), getattr(curves, figure.kind, None)
    if figure.kind in ANOMALY_FIGURES:
        folder, draw = folder / anomaly_prefix(cells_of(config)), getattr(anomalies, figure.kind)
    assert draw is not None
    with mpl.rc_context(RC):
        picture = draw(config, figure, folder)
        # With no date or version inside, the same results give the same bytes.
        for suffix, metadata in ((".png", {"Software": None}), (".pdf", {"CreationDate": None})):
            with replacing(Path(spec["stem"] + suffix)) as scratch:
                picture.savefig(scratch, metadata=metadata)
            picture.set_layout_engine("none")  # the PDF takes the layout that the PNG has found
