function: datasets/synthetic.py:uniform
n: 25
seed: 29049 # from scripts/choose_seeds.py
