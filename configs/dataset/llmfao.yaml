label: LLMFAO, judged by a crowd
file: datasets/wins/llmfao.csv
read: {kind: matrix}
# With source=raw:
download: llmfao
function: datasets/judgements.py:study
