function: datasets/synthetic.py:uniform
n: 10
seed: 0
