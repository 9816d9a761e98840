function: baselines/random_pairs.py:random_pairs
# Settings from scripts/tune.py.
prior: 1.0
label: Random pairs
color: "#555555"
marker: "+"
