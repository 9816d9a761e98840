# @package _global_
# Which algorithm, and what budget, for the files in data=… ? The default whenever data is given.
algorithms: [optimist, parwis-markov, select, multisort, ar, rucb, secs, random-pairs]
budget_per_item: [1, 2, 3, 4, 5, 7, 10]
runs: 1000
