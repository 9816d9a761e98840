problem: anomalies
function: baselines/omd.py:MirrorDescent
loss: log-likelihood
step: 1
label: OMD-LLH
color: "#CC79A7"
marker: "v"
