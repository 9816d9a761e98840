"""Comparison logs: who met whom, and who won."""
