problem: anomalies
family: benchmark
download: mammography
function: datasets/labelled.py:benchmark
rows: 11183
