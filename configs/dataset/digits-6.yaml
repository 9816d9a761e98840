problem: anomalies
family: clustered
function: datasets/clustered.py:digits
anomaly: 6
count: 40
