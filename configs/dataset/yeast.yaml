problem: anomalies
family: benchmark
download: yeast
function: datasets/labelled.py:benchmark
rows: 1191
