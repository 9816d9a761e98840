"""Re-rank anomalies from an expert's answer on the top one (Lamba & Akoglu 2019)."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
