function: parwis/learners/certifier_regret.py:certifier_regret
# From experiment=tuning.
scale: 0.25
self_duels: true
max_items: 100000
label: Certifier for regret
color: "#D55E00"
marker: "*"
