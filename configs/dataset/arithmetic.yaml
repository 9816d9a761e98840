label: "Arithmetic"
file: datasets/preferences/arithmetic.csv
truth: given
