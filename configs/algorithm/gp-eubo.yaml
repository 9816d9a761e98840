function: baselines/gp_rivals.py:gp_eubo
prior: 0.3
takes_features: true
label: EUBO with features
color: "#117733"
marker: "D"
