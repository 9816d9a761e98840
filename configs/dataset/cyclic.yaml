label: "Cyclic"
file: datasets/preferences/cyclic.csv
truth: given
