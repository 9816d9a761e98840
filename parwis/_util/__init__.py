"""Helpers that know nothing of comparisons."""
