problem: anomalies
family: clustered
function: datasets/clustered.py:digits
anomaly: 8
count: 50
