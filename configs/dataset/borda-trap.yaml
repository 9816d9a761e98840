label: "Borda trap"
file: datasets/preferences/borda-trap.csv
truth: given
