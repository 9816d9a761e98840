"""The Wilcoxon tables, against p-values counted by hand."""

import pandas as pd
import pytest

from parwis.bench.report.anomaly_claims import RIVALS, anomaly_claims, beside_the_poster


def means(gains):
    """OJRank gains this much precision on each set, against every rival, and saves half of it."""
    rows = [
        (f"set {number}", "clustered", name, 0.5 + lead, 0.5 - lead / 2)
        for number, gain in enumerate(gains)
        for name, lead in {"ojrank": gain, **dict.fromkeys([*RIVALS, "no-feedback"], 0)}.items()
    ]
    return pd.DataFrame(rows, columns=["dataset", "family", "algorithm", "precision", "effort"])


@pytest.mark.parametrize(
    ("gains", "as_good"),
    [
        ([0.1, 0.2, 0.3, 0.4, 0.5], 1),
        # Of the 32 ways to sign the ranks 1 to 5, those whose negative ranks are {}, {1} or {2}.
        ([0.1, -0.2, 0.3, 0.4, 0.5], 3),
        ([-0.1, -0.2, -0.3, -0.4, -0.5], 32),
        ([0, 0, 0, 0, 0], 32),
    ],
)
def test_the_p_value_is_the_share_of_signings_that_look_as_good(gains, as_good):
    table = beside_the_poster(means(gains)).set_index(["metric", "rival"])

    assert len(table) == 2 * len(RIVALS)
    assert list(table["p_ours"]) == pytest.approx([as_good / 32] * len(table))
    assert table.loc[("precision", "aad"), "mean_gain"] == pytest.approx(sum(gains) / 5)
    assert table.loc[("effort", "aad"), "mean_gain"] == pytest.approx(sum(gains) / 10)


@pytest.mark.parametrize(
    ("sets", "sign", "verdicts"),
    [
        (7, 1, ["holds", "holds", "holds"]),
        # 1/64 passes Holm's 5% among two tests, but not among five.
        (6, 1, ["undecided", "undecided", "holds"]),
        (7, -1, ["fails", "fails", "fails"]),
        (1, 1, ["not tested"] * 3),
    ],
)
def test_a_verdict_needs_enough_sets_on_its_side(sets, sign, verdicts):
    gains = [sign * (number + 1) / 20 for number in range(sets)]
    assert list(anomaly_claims(means(gains))["verdict"]) == [*verdicts, "not tested"]
