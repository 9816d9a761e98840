function: baselines/eubo.py:eubo
# Settings from experiment=tuning.
prior: 2.98
final_prior: 0.691
max_items: 2000
label: EUBO
color: "#117733"
marker: "P"
