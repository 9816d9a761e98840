problem: anomalies
family: clustered
function: datasets/clustered.py:digits
anomaly: 2
count: 30
