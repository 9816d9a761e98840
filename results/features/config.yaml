budget_per_item: [1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]
runs: 600
k: [1]
truth: [given]
judge:
  error: [0.0]
  first: [0.0]
  tie: [0.0]
  fixed: [false]
group: 2
prior: null
budget: [100, 200]
name: features
datasets: [grid, shuffled-grid, svm-grid, tree-grid, neighbours-grid, tuning-grid]
raw_datasets: [sushi-b-features, candy, openclip, concrete, arylation, tuning-grid]
algorithms: [gp-optimist, gp-eubo, gp-random, optimist, parwis-markov]
seed: 0
runs_times: {optimist: 4, parwis-markov: 4}
runs_per_seed: 250
seeds_per_job: null
source: embedded
raw_dir: null
data: null
read: {}
claims: false
reference: gp-optimist
table:
  metric: true_rank
  budget: [100.0]
  mean: geometric
  tune_on: [tuning-grid]
metrics: {}
figures:
  mean-rank: {kind: ranks, metric: true_rank}
download: {}
algorithm:
  gp-optimist:
    function: parwis/learners/gp_optimist.py:gp_optimist
    takes_features: true
    label: GP-optimist
    color: '#882255'
    marker: P
    prior: [0.3, 0.5, 0.9, 1.5]
    optimism: 5.0
    taper: 0.65
    bend: 0.7
    fixed: false
    fixed_prior: 2.5
    fixed_optimism: 2.0
  gp-eubo:
    function: baselines/gp_rivals.py:gp_eubo
    takes_features: true
    label: EUBO with features
    color: '#117733'
    marker: D
    prior: [0.3, 0.5, 0.9, 1.5]
  gp-random:
    function: baselines/gp_rivals.py:gp_random
    takes_features: true
    label: Random pairs with features
    color: '#999933'
    marker: X
    prior: [0.3, 0.5, 0.9, 1.5]
  optimist: {function: 'parwis/learners/optimist.py:optimist', takes_groups: true,
    max_items: 10000000, label: Optimist, color: '#D55E00', marker: '*', prior: 0.865,
    optimism: 6.68, per_size: 0.889, per_budget: 0.861, taper: 0.635, bend: 0.744,
    final_prior: 0.836, doubt: 0.432, panel: 0.00374, fixed: 0.016, fatigue: 0.694,
    per_group: 0.7, lean: 0.2, per_guess: 0.5, probes: 0.08}
  parwis-markov: {function: 'parwis/learners/parwis.py:parwis', max_items: 20000,
    label: PARWiS, color: '#0072B2', marker: o, measure: markov}
dataset:
  grid:
    runs: 200
    function: datasets/featured.py:grid
    features: [x, y, kind, flag]
    label: Generated grids
    seed: [0, 1, 2, 3]
  shuffled-grid:
    runs: 200
    function: datasets/featured.py:grid
    features: [x, y, kind, flag]
    based_on: grid
    label: Generated grids, shuffled
    seed: [0, 1, 2, 3]
    shuffled: true
  svm-grid:
    file: datasets/grids/svm.csv
    read: {kind: scores}
    features: [kernel, C, gamma, degree]
    without: [parwis-markov]
    label: An SVM's settings
  tree-grid:
    file: datasets/grids/tree.csv
    read: {kind: scores}
    features: [criterion, max_depth, min_samples_leaf, max_features, splitter]
    without: [parwis-markov]
    label: A tree's settings
  neighbours-grid:
    file: datasets/grids/neighbours.csv
    read: {kind: scores}
    features: [n_neighbors, weights, metric]
    label: Nearest neighbours' settings
  tuning-grid:
    runs: 500
    budget: 100
    function: datasets/featured.py:grid
    features: [x, y, kind, flag]
    based_on: grid
    without: [optimist, parwis-markov]
    label: null
    seed: [4, 5, 6, 7]
