problem: anomalies
family: benchmark
download: covtype_sub
function: datasets/labelled.py:benchmark
rows: 2000
