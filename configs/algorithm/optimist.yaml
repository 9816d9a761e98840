function: parwis/learners/optimist.py:optimist
# Settings from scripts/tune.py.
prior: 0.73
optimism: 5.8
per_size: 1
per_budget: 1
taper: 0.49
bend: 0.84
final_prior: 0.69
doubt: 0.14
max_items: 10000000
label: Optimist
color: "#D55E00"
marker: "*"
