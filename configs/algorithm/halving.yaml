function: baselines/halving.py:sequential_halving
# Settings from experiment=tuning.
prior: 1.08
decay: 0.875
max_items: 100000
label: Sequential halving
color: "#997700"
marker: "H"
