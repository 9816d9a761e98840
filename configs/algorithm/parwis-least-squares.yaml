function: parwis/learners/parwis.py:parwis
measure: least-squares
max_items: 20000
label: PARWiS (least-squares)
color: "#44AA99"
marker: "<"
