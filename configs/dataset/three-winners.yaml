label: "Three winners"
file: datasets/preferences/three-winners.csv
truth: given
