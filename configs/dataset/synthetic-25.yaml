function: datasets/synthetic.py:uniform
n: 25
seed: 0
