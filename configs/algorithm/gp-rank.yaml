problem: anomalies
function: parwis/anomalies/gp_rank.py:GPRank
# Settings from scripts/tune_anomalies.py.
hope: 0.7
slope: 0.025
leaves: 0.5
width: 0.5
clip: 4.0
noise: 0.1
ojrank: 0.05
stay: 0.15
label: gp-rank
color: "#D55E00"
marker: "*"
