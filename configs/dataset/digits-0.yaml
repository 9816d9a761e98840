problem: anomalies
family: clustered
function: datasets/clustered.py:digits
anomaly: 0
count: 25
