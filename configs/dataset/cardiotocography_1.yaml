problem: anomalies
family: benchmark
download: cardiotocography_1
function: datasets/labelled.py:benchmark
rows: 1700
