problem: anomalies
family: benchmark
download: shuttle_1v23567
function: datasets/labelled.py:benchmark
rows: 12345
