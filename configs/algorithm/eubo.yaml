function: baselines/eubo.py:eubo
# Settings from scripts/tune.py.
prior: 1.0
final_prior: 1.0
max_items: 2000
label: EUBO
color: "#117733"
marker: "P"
