function: parwis/learners/optimist.py:optimist
# Settings from scripts/tune.py.
prior: 0.52
optimism: 11.5
taper: 0.65
bend: 0.2
final_prior: 0.8
doubt: 0.3
max_items: 10000000
label: Optimist
color: "#D55E00"
marker: "*"
