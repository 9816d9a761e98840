problem: anomalies
function: baselines/no_feedback.py:NoFeedback
label: No feedback
color: "#000000"
marker: "x"
