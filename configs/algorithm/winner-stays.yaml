function: baselines/winner_stays.py:winner_stays
max_items: 100000
label: Winner Stays
color: "#AA4499"
marker: "1"
