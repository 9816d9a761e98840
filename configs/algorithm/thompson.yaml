function: baselines/thompson.py:top_two_thompson
# Settings from experiment=tuning.
prior: 1.15
width: 0.81
max_items: 100000
label: Top-two Thompson
color: "#6699CC"
marker: "X"
