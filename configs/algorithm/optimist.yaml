function: parwis/learners/optimist.py:optimist
# Settings from scripts/tune.py.
prior: 0.834
optimism: 6.03
per_size: 0.906
per_budget: 0.869
taper: 0.532
bend: 0.545
final_prior: 0.549
doubt: 0.164
max_items: 10000000
label: Optimist
color: "#D55E00"
marker: "*"
