function: parwis/learners/optimist.py:optimist
# Settings from scripts/tune.py.
prior: 0.631
optimism: 7.88
per_size: 0.888
per_budget: 0.765
taper: 0.703
bend: 0.619
final_prior: 0.477
doubt: 0.538
max_items: 10000000
label: Optimist
color: "#D55E00"
marker: "*"
