function: baselines/thompson.py:top_two_thompson
# Settings from scripts/tune.py.
prior: 0.735
width: 0.543
max_items: 100000
label: Top-two Thompson
color: "#6699CC"
marker: "X"
