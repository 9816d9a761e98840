"""Handing out questions, and putting them to a `compare` function."""
