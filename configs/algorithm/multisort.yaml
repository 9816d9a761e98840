function: baselines/multisort.py:multisort
max_items: 10000
label: Multisort
color: "#009E73"
marker: "^"
