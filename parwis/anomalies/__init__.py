"""Re-rank anomalies from an expert's answer on the top one (Lamba & Akoglu 2019)."""

from typing import TYPE_CHECKING

from parwis.lazy import exports

if TYPE_CHECKING:
    from parwis.anomalies.reranker import Reranker

__all__ = ["Reranker"]
__getattr__ = exports(__name__, Reranker="parwis.anomalies.reranker")
