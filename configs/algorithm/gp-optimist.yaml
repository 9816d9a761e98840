function: parwis/learners/gp_optimist.py:gp_optimist
prior: 0.9
optimism: 5.0
taper: 0.65
bend: 0.7
# For a judge who never changes an answer. repeats=False sets fixed.
fixed: false
fixed_prior: 2.5
fixed_optimism: 2.0
takes_features: true
label: GP-optimist
color: "#882255"
marker: "P"
