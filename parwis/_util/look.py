"""Matplotlib's settings, for every figure that we draw."""

from typing import Any

RC: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": "medium",
    "figure.labelsize": "medium",
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.color": "#e8e8e8",
    "lines.linewidth": 1.3,
    "lines.markersize": 4.5,
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
    "savefig.dpi": 160,
    "pdf.fonttype": 42,
    "text.parse_math": False,  # a name such as $x$ is text
}
