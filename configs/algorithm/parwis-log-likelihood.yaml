function: parwis/learners/parwis.py:parwis
measure: log-likelihood
max_items: 20000
label: PARWiS (log-likelihood)
color: "#999933"
marker: "p"
