"""Pairwise evidence, and the BTL model fitted to it. Knows no files."""
