# @package _global_
# The seeds whose synthetic sets lie closest to those of the PARWiS authors.
source: raw
measurements:
  seeds: {function: "measurements/seeds.py:closest", download: parwis-authors, n: [10, 25, 50]}
