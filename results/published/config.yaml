budget_per_item: [1.0, 2.0, 3.0, 4.0, 5.0, 7.0, 10.0, 25.0]
runs: 10000
k: [1]
truth: [fit]
judge:
  error: [0.0]
  first: [0.0]
  tie: [0.0]
  fixed: [false]
name: published
datasets: [jester, movielens, netflix, sushi-a, sushi-b, synthetic-10, synthetic-25,
  synthetic-50]
raw_datasets: null
algorithms: [optimist, parwis-markov, select, multisort, ar, rucb, secs]
seed: 0
runs_per_seed: 250
seeds_per_job: null
source: embedded
raw_dir: null
data: [../shared/scores]
read: {}
claims: true
group: 2
prior: null
reference: null
table: {}
metrics: {}
figures:
  mean-rank: {kind: ranks}
  savings:
    kind: savings
    without: [parwis-least-squares, parwis-exact, parwis-log-likelihood, parwis-random-v-top,
      parwis-random]
  recovery:
    kind: panels
    datasets: [synthetic-10, synthetic-25, synthetic-50, sushi-a, sushi-b, jester,
      movielens, netflix]
    without: [multisort, ar, rucb, secs, parwis-least-squares, parwis-exact, parwis-log-likelihood,
      parwis-random-v-top, parwis-random]
  reported-rank:
    kind: panels
    datasets: [synthetic-10, synthetic-25, synthetic-50, sushi-a, sushi-b, jester,
      movielens, netflix]
    without: [multisort, ar, rucb, secs, parwis-least-squares, parwis-exact, parwis-log-likelihood,
      parwis-random-v-top, parwis-random]
    metric: reported_rank
  separation:
    datasets: [separation]
    without: [multisort, ar, rucb, secs, parwis-least-squares, parwis-exact, parwis-log-likelihood,
      parwis-random-v-top, parwis-random]
    x: winner_score
  empirical:
    kind: panels
    datasets: [sushi-a-empirical, sushi-b-empirical, jester-empirical, movielens-empirical]
  judges:
    kind: panels
    datasets: [jester-errors, jester-first, jester-ties]
  top-k:
    kind: panels
    datasets: [jester-top-3, jester-top-10, movielens-top-3, movielens-top-10]
    metric: top_k
download: {}
algorithm:
  optimist: {function: 'parwis/learners/optimist.py:optimist', takes_groups: true,
    max_items: 10000000, label: Optimist, color: '#D55E00', marker: '*', prior: 0.865,
    optimism: 6.68, per_size: 0.889, per_budget: 0.861, taper: 0.635, bend: 0.744,
    final_prior: 0.836, doubt: 0.432, panel: 0.00374, fixed: 0.016, fatigue: 0.694,
    per_group: 0.7, lean: 0.2, per_guess: 0.5, probes: 0.08}
  parwis-markov: {function: 'parwis/learners/parwis.py:parwis', max_items: 20000,
    label: PARWiS, color: '#0072B2', marker: o, measure: markov}
  select: {function: 'baselines/knockout.py:select', winner_only: true, takes_groups: true,
    label: SELECT, color: '#E69F00', marker: s}
  multisort: {function: 'baselines/multisort.py:multisort', max_items: 10000, label: Multisort,
    color: '#009E73', marker: ^}
  ar: {function: 'baselines/active_ranking.py:active_ranking', label: AR, color: '#CC79A7',
    marker: v, delta: 0.1}
  rucb: {function: 'baselines/rucb.py:rucb', max_items: 10000, label: RUCB, color: '#56B4E9',
    marker: D, alpha: 0.51}
  secs: {function: 'baselines/secs.py:secs', max_items: 10000, label: SECS, color: '#000000',
    marker: x, delta: 0.1, sparsity: 5}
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
