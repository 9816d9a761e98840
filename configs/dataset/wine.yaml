problem: anomalies
family: clustered
function: datasets/clustered.py:wine
count: 25
