function: baselines/knockout.py:select
winner_only: true
label: SELECT
color: "#E69F00"
marker: "s"
