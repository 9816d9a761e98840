problem: anomalies
family: clustered
download: segment
function: datasets/labelled.py:clustered
rows: 1090
