function: parwis/learners/optimist.py:optimist
# Settings from experiment=tuning.
prior: 0.865
optimism: 6.68
per_size: 0.889
per_budget: 0.861
taper: 0.635
bend: 0.744
final_prior: 0.836
doubt: 0.432
panel: 0.00374
fixed: 0.016
fatigue: 0.694
# For groups and for a guess; from a small grid on generated fields.
per_group: 0.7
lean: 0.2
per_guess: 0.5
probes: 0.08
max_items: 10000000
takes_groups: true
label: Optimist
color: "#D55E00"
marker: "*"
