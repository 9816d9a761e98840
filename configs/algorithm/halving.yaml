function: baselines/halving.py:sequential_halving
# Settings from scripts/tune.py.
prior: 0.851
decay: 0.998
max_items: 100000
label: Sequential halving
color: "#997700"
marker: "H"
