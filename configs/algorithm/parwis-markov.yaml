function: parwis/learners/parwis.py:parwis
measure: markov
max_items: 20000
label: PARWiS
color: "#0072B2"
marker: "o"
