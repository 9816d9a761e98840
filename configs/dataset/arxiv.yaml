label: "arXiv"
file: datasets/preferences/arxiv.csv
truth: given
