"""The answers that each method needs for a certificate."""

from pathlib import Path

from matplotlib.figure import Figure

from parwis.bench.experiment import schema
from parwis.bench.report.results import read_shown, swept_columns
from parwis.bench.report.style import Z95, dataset_panels, lines, log_scale, name_rows


def answers(config: schema.Config, spec: schema.Figure, folder: Path) -> Figure:
    """A panel for each data set, at the largest budget, with the error rate beside each bar."""
    figure, panels = dataset_panels(config, spec, read_shown(folder / "summary.csv", spec), 1.6)
    for axes, rows in panels:
        rows = rows[rows["budget_per_item"] == rows["budget_per_item"].max()]
        shown = list(lines(config, rows, swept_columns(rows)))
        for place, line in enumerate(shown):
            point = line.rows.iloc[0]
            mean, reach = point["comparisons"], Z95 * point["comparisons_se"]
            look = {
                "color": line.style["color"],
                "alpha": 0.7,
                "hatch": "//" * bool(point["capped"]),
            }
            axes.barh(place + 0.2, mean, 0.3, xerr=reach, **look)
            words = [f"{mean:,.0f}"]
            words += [f"{point['wrong']:.1%} wrong"] if point.get("wrong", -1) >= 0 else []
            words += [f"{point['capped']:.0%} capped"] if point["capped"] else []
            where = axes.get_yaxis_transform()
            axes.text(
                0.02, place - 0.2, ", ".join(words), va="center", size="small", transform=where
            )
        if "lower_bound" in rows:
            places = [place + 0.2 for place in range(len(shown))]
            axes.plot([rows["lower_bound"].min()] * len(shown), places, "k|", ms=11, mew=1.5)
        log_scale(axes, "x")
        axes.set_xlim(10, 2 * max(10, rows["comparisons"].max()))
        axes.grid(visible=False)
        name_rows(axes, [line.label for line in shown])
    figure.supxlabel("Mean answers until certified. Black marks: the lower bound")
    return figure
