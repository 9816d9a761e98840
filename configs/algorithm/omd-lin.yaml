problem: anomalies
function: baselines/omd.py:MirrorDescent
loss: linear
step: 1
label: OMD-Lin
color: "#009E73"
marker: "^"
