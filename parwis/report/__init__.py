"""Figures and verdicts, computed from an experiment's tables."""
