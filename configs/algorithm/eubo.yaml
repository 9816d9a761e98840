function: baselines/eubo.py:eubo
# Settings from scripts/tune.py.
prior: 2.7
final_prior: 0.56
max_items: 2000
label: EUBO
color: "#117733"
marker: "P"
