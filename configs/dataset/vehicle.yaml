problem: anomalies
family: clustered
download: vehicle
function: datasets/labelled.py:clustered
rows: 495
