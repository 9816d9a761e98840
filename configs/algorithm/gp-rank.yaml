problem: anomalies
function: parwis/anomalies/gp_rank.py:GPRank
# Settings from experiment=tuning.
hope: 0.7
slope: 0.01
isolation: 2.0
leaves: 0.5
closeness: 0.25
direction: 1.0
trend: 0.2
crowding: 0.1
width: 0.5
clip: 4.0
noise: 0.3
stay: 0.35
label: gp-rank
color: "#D55E00"
marker: "*"
