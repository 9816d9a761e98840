problem: anomalies
family: clustered
function: datasets/clustered.py:digits
anomaly: 4
count: 35
