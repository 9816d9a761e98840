# @package _global_
# Items with features: what comes from the model, and what from the questions.
algorithms: [gp-optimist, gp-eubo, gp-random, optimist, parwis-markov]
datasets: [grid, shuffled-grid, svm-grid, tree-grid, neighbours-grid, tuning-grid]
raw_datasets: [sushi-b-features, candy, openclip, concrete, arylation, tuning-grid]
budget: [100, 200]
runs: 600
runs_times: {optimist: 4, parwis-markov: 4}
reference: gp-optimist
table: {metric: true_rank, budget: 100, mean: geometric, tune_on: [tuning-grid]}

# Each of the three gets the same search.
algorithm:
  gp-optimist: &spreads {prior: [0.3, 0.5, 0.9, 1.5]}
  gp-eubo: *spreads
  gp-random: *spreads

dataset:
  grid: {seed: [0, 1, 2, 3], runs: 200}
  shuffled-grid: {based_on: grid, shuffled: true, label: "Generated grids, shuffled"}
  tuning-grid: {based_on: grid, seed: [4, 5, 6, 7], runs: 500, budget: 100, without: [optimist, parwis-markov]}
  # PARWiS needs n − 1 answers.
  svm-grid: &large {without: [parwis-markov]}
  tree-grid: *large
  openclip: *large
  concrete: *large
  arylation: *large
