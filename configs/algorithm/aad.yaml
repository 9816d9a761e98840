problem: anomalies
function: baselines/aad.py:ActiveAnomalyDiscovery
quantile: 0.03
steps: 100
step: 0.001
label: AAD
color: "#E69F00"
marker: "s"
