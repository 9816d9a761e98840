# @package _global_
# Every rule, on both problems, at a small size.
algorithms: [parwis-markov, optimist, select, ar, ojrank, no-feedback]
datasets: [sushi-a, wine]
budget_per_item: [2, 5]
runs: 200
runs_per_seed: 50
dataset:
  wine: {runs: 2}
figures:
  found: {kind: found}
