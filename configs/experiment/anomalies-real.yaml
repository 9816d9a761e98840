# @package _global_
# The anomaly experiment on its 14 real sets, and triage on messy copies of them.
defaults: [/experiment/anomalies@_here_, _self_]
source: raw
measurements:
  contextual: null
  triage: {function: "measurements/triage.py:messy_and_next_day", for_datasets: true}
