problem: anomalies
family: benchmark
download: ann_thyroid_1v3
function: datasets/labelled.py:benchmark
rows: 3251
