function: baselines/active_ranking.py:active_ranking
delta: 0.1
label: AR
color: "#CC79A7"
marker: "v"
