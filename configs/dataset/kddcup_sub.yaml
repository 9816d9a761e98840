problem: anomalies
family: benchmark
download: kddcup_sub
function: datasets/labelled.py:benchmark
rows: 2000
