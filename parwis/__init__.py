"""Find the best of n items from 2n to 5n noisy pairwise comparisons."""

from typing import TYPE_CHECKING

from parwis.lazy import exports

if TYPE_CHECKING:
    from parwis.data.read import read_scores
    from parwis.live.judging import TIE
    from parwis.live.study import Study, find_winner
    from parwis.simulation import simulate

__all__ = ["TIE", "Study", "find_winner", "read_scores", "simulate"]
__getattr__ = exports(
    __name__,
    TIE="parwis.live.judging",
    Study="parwis.live.study",
    find_winner="parwis.live.study",
    read_scores="parwis.data.read",
    simulate="parwis.simulation",
    anomalies="parwis.anomalies",
)
