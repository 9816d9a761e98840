problem: anomalies
family: benchmark
download: abalone
function: datasets/labelled.py:benchmark
rows: 1920
