function: baselines/secs.py:secs
delta: 0.1
sparsity: 5 # the paper's k
max_items: 10000
label: SECS
color: "#000000"
marker: "x"
