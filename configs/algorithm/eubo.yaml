function: baselines/eubo.py:eubo
# Settings from scripts/tune.py.
prior: 1.25
final_prior: 0.489
max_items: 2000
label: EUBO
color: "#117733"
marker: "P"
