budget_per_item: [2.0, 5.0]
runs: 250
k: [1]
truth: [empirical, fit]
judge:
  error: [0.0]
  first: [0.0]
  tie: [0.0]
  fixed: [false]
group: 2
prior: null
name: voters
datasets: [llmfao-guessed, jester-groups, sushi-a-groups]
raw_datasets: null
algorithms: [optimist, champion, parwis-markov, eubo, thompson, halving, upper-bound,
  winner-stays, random-pairs, select, multisort, ar, rucb, secs, parwis-least-squares,
  parwis-exact, parwis-log-likelihood, parwis-random-v-top, parwis-random]
seed: 0
runs_times: {optimist: 40, parwis-markov: 40, champion: 40, select: 16, halving: 8,
  upper-bound: 8}
runs_per_seed: 250
seeds_per_job: null
source: raw
raw_dir: null
data: null
read: {}
claims: false
reference: null
table: {}
metrics: {}
measurements: {}
figures:
  mean-rank: {kind: ranks}
  asking:
    kind: costs
    datasets: [llmfao-guessed, jester-groups, sushi-a-groups]
  worlds:
    kind: worlds
    without: [parwis-least-squares, parwis-exact, parwis-log-likelihood, parwis-random-v-top,
      parwis-random]
download:
  jester:
  - url: ['https://raw.githubusercontent.com/BerkeleyAutomation/Jester-Frontend/4449c6e7f4a8d3644308f5c5edc7e11404ea808b/dataset/jester_dataset_1_1.zip',
      'https://eigentaste.berkeley.edu/dataset/archive/jester_dataset_1_1.zip', 'https://web.archive.org/web/20250409222630/https://eigentaste.berkeley.edu/dataset/archive/jester_dataset_1_1.zip']
    hash: sha256:cb7841756ded125b15f3d95c9f8241224065e96354c132a46ae4214deeab7615
    unpacked: [jester-data-1.xls]
  - url: ['https://raw.githubusercontent.com/BerkeleyAutomation/Jester-Frontend/4449c6e7f4a8d3644308f5c5edc7e11404ea808b/dataset/jester_dataset_1_2.zip',
      'https://eigentaste.berkeley.edu/dataset/archive/jester_dataset_1_2.zip', 'https://web.archive.org/web/20250409222630/https://eigentaste.berkeley.edu/dataset/archive/jester_dataset_1_2.zip']
    hash: sha256:4d312fd824d8c8cb2c9c952a7b1fb7c00d1f5fd3ece370f7285aa701d371748b
    unpacked: [jester-data-2.xls]
  - url: ['https://raw.githubusercontent.com/BerkeleyAutomation/Jester-Frontend/4449c6e7f4a8d3644308f5c5edc7e11404ea808b/dataset/jester_dataset_1_3.zip',
      'https://eigentaste.berkeley.edu/dataset/archive/jester_dataset_1_3.zip', 'https://web.archive.org/web/20250409222630/https://eigentaste.berkeley.edu/dataset/archive/jester_dataset_1_3.zip']
    hash: sha256:7f548d3762d3506cf7cd37d8cb9e3adb67984a7da7aa2d2096d5e0b1b884758d
    unpacked: [jester-data-3.xls]
  llmfao:
  - url: ['https://raw.githubusercontent.com/dustalov/llmfao/9e224e94a40129fd6e1e1529b962307e84af40da/crowd-comparisons.csv']
    hash: sha256:106564a4bf06f047a4662979384313c22d9b4ca901e780f9e8419f8e5581adb1
    unpacked: [llmfao.csv]
  sushi:
  - url: ['https://www.kamishima.net/asset/sushi3-2016.zip']
    hash: sha256:4f8bbf3acd6f796cb3d0add6c73c394664982c57d3b48e75e92014e5278558a8
    unpacked: [sushi3a.5000.10.order, sushi3b.5000.10.order, sushi3.idata]
algorithm:
  optimist: {function: 'parwis/learners/optimist.py:optimist', takes_groups: true,
    max_items: 10000000, label: Optimist, color: '#D55E00', marker: '*', prior: 0.865,
    optimism: 6.68, per_size: 0.889, per_budget: 0.861, taper: 0.635, bend: 0.744,
    final_prior: 0.836, doubt: 0.432, panel: 0.00374, fixed: 0.016, fatigue: 0.694,
    per_group: 0.7, lean: 0.2, per_guess: 0.5, probes: 0.08}
  champion: {function: 'parwis/learners/champion.py:champion', max_items: 1000000,
    label: Champion, color: '#661100', marker: p, prior: 2.99, final_prior: 0.757}
  parwis-markov: {function: 'parwis/learners/parwis.py:parwis', max_items: 20000,
    label: PARWiS, color: '#0072B2', marker: o, measure: markov}
  eubo: {function: 'baselines/eubo.py:eubo', max_items: 2000, label: EUBO, color: '#117733',
    marker: P, prior: 2.98, final_prior: 0.691}
  thompson: {function: 'baselines/thompson.py:top_two_thompson', max_items: 100000,
    label: Top-two Thompson, color: '#6699CC', marker: X, prior: 1.15, width: 0.81}
  halving: {function: 'baselines/halving.py:sequential_halving', max_items: 100000,
    label: Sequential halving, color: '#997700', marker: H, prior: 1.08, decay: 0.875}
  upper-bound: {function: 'baselines/upper_bound.py:upper_bound', max_items: 100000,
    label: Upper bound, color: '#EE3377', marker: '3', optimism: 0.78}
  winner-stays: {function: 'baselines/winner_stays.py:winner_stays', max_items: 100000,
    label: Winner Stays, color: '#AA4499', marker: '1'}
  random-pairs: {function: 'baselines/random_pairs.py:random_pairs', takes_groups: true,
    label: Random pairs, color: '#555555', marker: +, prior: 0.992}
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
  parwis-least-squares: {function: 'parwis/learners/parwis.py:parwis', max_items: 20000,
    label: PARWiS (least-squares), color: '#44AA99', marker: <, measure: least-squares}
  parwis-exact: {function: 'parwis/learners/parwis.py:parwis', max_items: 2000, label: PARWiS
      (exact), color: '#882255', marker: '>', measure: exact}
  parwis-log-likelihood: {function: 'parwis/learners/parwis.py:parwis', max_items: 20000,
    label: PARWiS (log-likelihood), color: '#999933', marker: p, measure: log-likelihood}
  parwis-random-v-top: {function: 'parwis/learners/parwis.py:parwis', max_items: 20000,
    label: PARWiS (random-v-top), color: '#332288', marker: h, measure: random-v-top}
  parwis-random: {function: 'parwis/learners/parwis.py:parwis', max_items: 20000,
    label: PARWiS (random), color: '#888888', marker: d, measure: random}
dataset:
  llmfao-guessed:
    budget_per_item: [1.0, 2.0, 3.0, 5.0]
    runs: 4000
    truth: [fit]
    prior: [null, datasets/wins/llmfao-gpt4.csv]
    file: datasets/wins/llmfao.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: llmfao
    based_on: llmfao
    without: [champion, parwis-markov, eubo, thompson, halving, upper-bound, winner-stays,
      random-pairs, select, multisort, ar, rucb, secs, parwis-least-squares, parwis-exact,
      parwis-log-likelihood, parwis-random-v-top, parwis-random]
    label: LLMFAO, guessed by GPT-4
  jester-groups:
    budget_per_item: [1.0, 1.7, 2.0, 2.3, 2.5, 3.0, 5.0]
    runs: 4000
    truth: [voters]
    group: [2, 4]
    file: datasets/scores/jester.csv
    matrix: datasets/matrices/jester.csv
    function: datasets/jester.py:convert
    download: jester
    based_on: jester
    without: [champion, parwis-markov, eubo, thompson, halving, upper-bound, winner-stays,
      multisort, ar, rucb, secs, parwis-least-squares, parwis-exact, parwis-log-likelihood,
      parwis-random-v-top, parwis-random]
    label: Jester
  sushi-a-groups:
    budget_per_item: [1.0, 1.7, 2.0, 2.3, 2.5, 3.0, 5.0]
    runs: 4000
    truth: [voters]
    group: [2, 4]
    file: datasets/scores/sushi-a.csv
    matrix: datasets/matrices/sushi-a.csv
    function: datasets/sushi.py:convert
    download: sushi
    based_on: sushi-a
    without: [champion, parwis-markov, eubo, thompson, halving, upper-bound, winner-stays,
      multisort, ar, rucb, secs, parwis-least-squares, parwis-exact, parwis-log-likelihood,
      parwis-random-v-top, parwis-random]
    label: Sushi-A
    part: a
