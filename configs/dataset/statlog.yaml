problem: anomalies
family: clustered
download: statlog
function: datasets/labelled.py:clustered
rows: 1665
