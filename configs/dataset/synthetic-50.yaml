function: datasets/synthetic.py:uniform
n: 50
seed: 0
