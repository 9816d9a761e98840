problem: anomalies
family: clustered
download: svmguide
function: datasets/labelled.py:clustered
rows: 544
