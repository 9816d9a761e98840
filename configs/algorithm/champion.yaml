function: parwis/learners/champion.py:champion
# Settings from experiment=tuning.
prior: 2.99
final_prior: 0.757
max_items: 1000000
label: Champion
color: "#661100"
marker: "p"
