label: "MSLR, 5 rankers"
file: datasets/preferences/mslr-5.csv
truth: given
