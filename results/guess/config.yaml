budget_per_item: [2.0]
runs: 10000
k: [1]
truth: [fit]
judge:
  error: [0.0]
  first: [0.0]
  tie: [0.0]
  fixed: [false]
name: guess
datasets: [jester, movielens, netflix, sushi-a, sushi-b, synthetic-10, synthetic-25,
  synthetic-50]
raw_datasets: null
algorithms: [optimist]
seed: 0
runs_per_seed: 250
seeds_per_job: null
source: embedded
raw_dir: null
data: [../shared/scores]
read: {}
claims: false
group: 2
prior: [null, 0.8, 0]
reference: null
table: {}
metrics: {}
figures:
  mean-rank: {kind: ranks}
download: {}
algorithm:
  optimist: {function: 'parwis/learners/optimist.py:optimist', takes_groups: true,
    max_items: 10000000, label: Optimist, color: '#D55E00', marker: '*', prior: 0.865,
    optimism: 6.68, per_size: 0.889, per_budget: 0.861, taper: 0.635, bend: 0.744,
    final_prior: 0.836, doubt: 0.432, panel: 0.00374, fixed: 0.016, fatigue: 0.694,
    per_group: 0.7, lean: 0.2, per_guess: 0.5, probes: 0.08}
dataset:
  jester:
    file: ../shared/scores/jester.csv
    read: {}
  movielens:
    file: ../shared/scores/movielens.csv
    read: {}
  netflix:
    file: ../shared/scores/netflix.csv
    read: {}
  sushi-a:
    file: ../shared/scores/sushi-a.csv
    read: {}
  sushi-b:
    file: ../shared/scores/sushi-b.csv
    read: {}
  synthetic-10:
    file: ../shared/scores/synthetic-10.csv
    read: {}
  synthetic-25:
    file: ../shared/scores/synthetic-25.csv
    read: {}
  synthetic-50:
    file: ../shared/scores/synthetic-50.csv
    read: {}
