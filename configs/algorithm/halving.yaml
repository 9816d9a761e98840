function: baselines/halving.py:sequential_halving
# Settings from scripts/tune.py.
prior: 1.0
decay: 0.7
max_items: 100000
label: Sequential halving
color: "#997700"
marker: "H"
