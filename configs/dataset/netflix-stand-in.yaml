label: Netflix stand-in
function: datasets/netflix.py:stand_in
