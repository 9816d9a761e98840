function: parwis/learners/parwis.py:parwis
measure: random-v-top
max_items: 20000
label: PARWiS (random-v-top)
color: "#332288"
marker: "h"
