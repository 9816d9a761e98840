problem: anomalies
family: clustered
download: vowels
function: datasets/labelled.py:clustered
rows: 2821
