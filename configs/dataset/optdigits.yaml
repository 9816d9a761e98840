problem: anomalies
family: clustered
download: optdigits
function: datasets/labelled.py:clustered
rows: 592
