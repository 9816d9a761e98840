budget_per_item: [2.0, 5.0]
runs: 1000
k: [1]
truth: [empirical]
judge:
  error: [0.0]
  first: [0.0]
  tie: [0.0]
  fixed: [false]
group: 2
prior: null
name: ablation
datasets: [synthetic-10, synthetic-25, synthetic-50, sushi-a, sushi-b, jester, movielens,
  netflix-stand-in, bisson2016-calculus, bisson2016-stats, clark2018-study1, clark2018-study2,
  esen2019, jones2015b, ramos2021-auckland, ramos2021-rutgers, sangwin2021-insight,
  sangwin2021-rigour, smith2020, spehar2016-fracts, spehar2016-plain, vatavu2019,
  vatavu2020, rave-model]
raw_datasets: null
algorithms: [optimist, no-optimism, no-taper, no-bend, no-scaling, no-repeats, no-doubt,
  no-refit, parwis-markov, upper-bound, halving, eubo, thompson, winner-stays]
seed: 0
runs_per_seed: 250
seeds_per_job: null
source: embedded
raw_dir: null
data: null
read: {}
claims: false
reference: optimist
table: {}
metrics: {}
figures:
  mean-rank: {kind: ranks}
  worlds: {kind: worlds}
download: {}
algorithm:
  optimist: {function: 'parwis/learners/optimist.py:optimist', takes_groups: true,
    max_items: 10000000, label: Optimist, color: '#D55E00', marker: '*', prior: 0.865,
    optimism: 6.68, per_size: 0.889, per_budget: 0.861, taper: 0.635, bend: 0.744,
    final_prior: 0.836, doubt: 0.432, panel: 0.00374, fixed: 0.016, fatigue: 0.694,
    per_group: 0.7, lean: 0.2, per_guess: 0.5, probes: 0.08}
  no-optimism: {function: 'parwis/learners/optimist.py:optimist', takes_groups: true,
    max_items: 10000000, label: Optimist without optimism, color: '#D55E00', marker: '*',
    prior: 0.865, optimism: 0.01, per_size: 0.889, per_budget: 0.861, taper: 0.635,
    bend: 0.744, final_prior: 0.836, doubt: 0.432, panel: 0.00374, fixed: 0.016, fatigue: 0.694,
    per_group: 0.7, lean: 0.2, per_guess: 0.5, probes: 0.08}
  no-taper: {function: 'parwis/learners/optimist.py:optimist', takes_groups: true,
    max_items: 10000000, label: Optimist without its fall, color: '#D55E00', marker: '*',
    prior: 0.865, optimism: 6.68, per_size: 0.889, per_budget: 0.861, taper: 0.001,
    bend: 0.744, final_prior: 0.836, doubt: 0.432, panel: 0.00374, fixed: 0.016, fatigue: 0.694,
    per_group: 0.7, lean: 0.2, per_guess: 0.5, probes: 0.08}
  no-bend: {function: 'parwis/learners/optimist.py:optimist', takes_groups: true,
    max_items: 10000000, label: Optimist without the bend, color: '#D55E00', marker: '*',
    prior: 0.865, optimism: 6.68, per_size: 0.889, per_budget: 0.861, taper: 0.635,
    bend: 0.001, final_prior: 0.836, doubt: 0.432, panel: 0.00374, fixed: 0.016, fatigue: 0.694,
    per_group: 0.7, lean: 0.2, per_guess: 0.5, probes: 0.08}
  no-scaling: {function: 'parwis/learners/optimist.py:optimist', takes_groups: true,
    max_items: 10000000, label: Optimist without scaling, color: '#D55E00', marker: '*',
    prior: 0.865, optimism: 6.68, per_size: 1, per_budget: 1, taper: 0.635, bend: 0.744,
    final_prior: 0.836, doubt: 0.432, panel: 0.00374, fixed: 0.016, fatigue: 0.694,
    per_group: 0.7, lean: 0.2, per_guess: 0.5, probes: 0.08}
  no-repeats: {function: 'parwis/learners/optimist.py:optimist', takes_groups: true,
    max_items: 10000000, label: Optimist without discounted repeats, color: '#D55E00',
    marker: '*', prior: 0.865, optimism: 6.68, per_size: 0.889, per_budget: 0.861,
    taper: 0.635, bend: 0.744, final_prior: 0.836, doubt: 0.432, panel: 0, fixed: 0,
    fatigue: 0.694, per_group: 0.7, lean: 0.2, per_guess: 0.5, probes: 0.08}
  no-doubt: {function: 'parwis/learners/optimist.py:optimist', takes_groups: true,
    max_items: 10000000, label: Optimist without the final bonus, color: '#D55E00',
    marker: '*', prior: 0.865, optimism: 6.68, per_size: 0.889, per_budget: 0.861,
    taper: 0.635, bend: 0.744, final_prior: 0.836, doubt: 0, panel: 0.00374, fixed: 0.016,
    fatigue: 0.694, per_group: 0.7, lean: 0.2, per_guess: 0.5, probes: 0.08}
  no-refit: {function: 'parwis/learners/optimist.py:optimist', takes_groups: true,
    max_items: 10000000, label: Optimist without the final fit, color: '#D55E00',
    marker: '*', prior: 0.865, optimism: 6.68, per_size: 0.889, per_budget: 0.861,
    taper: 0.635, bend: 0.744, final_prior: 0.836, doubt: 0.432, panel: 0.00374, fixed: 0.016,
    fatigue: 0.694, per_group: 0.7, lean: 0.2, per_guess: 0.5, probes: 0.08, refit: false}
  parwis-markov: {function: 'parwis/learners/parwis.py:parwis', max_items: 20000,
    label: PARWiS, color: '#0072B2', marker: o, measure: markov}
  upper-bound: {function: 'baselines/upper_bound.py:upper_bound', max_items: 100000,
    label: Upper bound, color: '#EE3377', marker: '3', optimism: 0.78}
  halving: {function: 'baselines/halving.py:sequential_halving', max_items: 100000,
    label: Sequential halving, color: '#997700', marker: H, prior: 1.08, decay: 0.875}
  eubo: {function: 'baselines/eubo.py:eubo', max_items: 2000, label: EUBO, color: '#117733',
    marker: P, prior: 2.98, final_prior: 0.691}
  thompson: {function: 'baselines/thompson.py:top_two_thompson', max_items: 100000,
    label: Top-two Thompson, color: '#6699CC', marker: X, prior: 1.15, width: 0.81}
  winner-stays: {function: 'baselines/winner_stays.py:winner_stays', max_items: 100000,
    label: Winner Stays, color: '#AA4499', marker: '1'}
dataset:
  synthetic-10:
    truth: [fit]
    function: datasets/synthetic.py:uniform
    n: 10
    seed: 302425
  synthetic-25:
    truth: [fit]
    function: datasets/synthetic.py:uniform
    n: 25
    seed: 29049
  synthetic-50:
    truth: [fit]
    function: datasets/synthetic.py:uniform
    n: 50
    seed: 764230
  sushi-a:
    truth: [fit]
    file: datasets/scores/sushi-a.csv
    matrix: datasets/matrices/sushi-a.csv
    function: datasets/sushi.py:convert
    download: sushi
    label: Sushi-A
    part: a
  sushi-b:
    truth: [fit]
    file: datasets/scores/sushi-b.csv
    matrix: datasets/matrices/sushi-b.csv
    function: datasets/sushi.py:convert
    download: sushi
    label: Sushi-B
    part: b
  jester:
    truth: [fit]
    file: datasets/scores/jester.csv
    matrix: datasets/matrices/jester.csv
    function: datasets/jester.py:convert
    download: jester
    label: Jester
  movielens:
    truth: [fit]
    file: datasets/scores/movielens.csv
    matrix: datasets/matrices/movielens.csv
    function: datasets/movielens.py:convert
    download: movielens
    label: MovieLens
    top: 100
  netflix-stand-in:
    truth: [fit]
    function: datasets/netflix.py:stand_in
    label: Netflix stand-in
  bisson2016-calculus:
    file: datasets/wins/bisson2016-calculus.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: bisson2016-calculus
    label: Bisson 2016, calculus
  bisson2016-stats:
    file: datasets/wins/bisson2016-stats.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: bisson2016-stats
    label: Bisson 2016, stats
  clark2018-study1:
    file: datasets/wins/clark2018-study1.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: clark2018-study1
    label: Clark 2018, study 1
  clark2018-study2:
    file: datasets/wins/clark2018-study2.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: clark2018-study2
    label: Clark 2018, study 2
  esen2019:
    file: datasets/wins/esen2019.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: esen2019
    label: Esen 2019
  jones2015b:
    file: datasets/wins/jones2015b.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: jones2015b
    label: Jones 2015b
  ramos2021-auckland:
    file: datasets/wins/ramos2021-auckland.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: ramos2021-auckland
    label: Ramos 2021, Auckland
  ramos2021-rutgers:
    file: datasets/wins/ramos2021-rutgers.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: ramos2021-rutgers
    label: Ramos 2021, Rutgers
  sangwin2021-insight:
    file: datasets/wins/sangwin2021-insight.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: sangwin2021-insight
    label: Sangwin 2021, insight
  sangwin2021-rigour:
    file: datasets/wins/sangwin2021-rigour.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: sangwin2021-rigour
    label: Sangwin 2021, rigour
  smith2020:
    file: datasets/wins/smith2020.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: smith2020
    label: Smith 2020
  spehar2016-fracts:
    file: datasets/wins/spehar2016-fracts.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: spehar2016-fracts
    label: Spehar 2016, fracts
  spehar2016-plain:
    file: datasets/wins/spehar2016-plain.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: spehar2016-plain
    label: Spehar 2016, plain
  vatavu2019:
    file: datasets/wins/vatavu2019.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: vatavu2019
    label: Vatavu 2019
  vatavu2020:
    file: datasets/wins/vatavu2020.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: vatavu2020
    label: Vatavu 2020
  rave-model:
    truth: [answers]
    file: datasets/wins/rave-model.csv
    read: {kind: matrix}
    function: datasets/judgements.py:study
    download: rave-model
    label: RAVE, judged by GPT-5.1
