# @package _global_
# Real judges: answers come from each study's observed table, and for contrast from its BTL fit.
algorithms:
  - optimist
  - champion
  - parwis-markov
  - eubo
  - thompson
  - halving
  - upper-bound
  - winner-stays
  - random-pairs
  - select
  - multisort
  - ar
  - rucb
  - secs
  - parwis-least-squares
  - parwis-exact
  - parwis-log-likelihood
  - parwis-random-v-top
  - parwis-random
datasets:
  - bisson2016-calculus
  - bisson2016-stats
  - clark2018-study1
  - clark2018-study2
  - esen2019
  - jones2015b
  - ramos2021-auckland
  - ramos2021-rutgers
  - sangwin2021-insight
  - sangwin2021-rigour
  - smith2020
  - spehar2016-fracts
  - spehar2016-plain
  - vatavu2019
  - vatavu2020
  - rave-model
  - rave-people
  - llmfao-guessed
  - jester-groups
  - sushi-a-groups
budget_per_item: [2, 5]
truth: [empirical, fit]
runs: 250
runs_times: {optimist: 40, parwis-markov: 40, champion: 40, select: 16, halving: 8, upper-bound: 8}

dataset:
  # The model answered each pair once, and a pair that it left out counts as a tie.
  rave-model: {truth: [answers, fit]}
  # Only one pair in six met, so there is no table to speak of.
  rave-people: {truth: fit}

  # Two ways to ask better.
  llmfao-guessed:
    based_on: llmfao
    label: LLMFAO, guessed by GPT-4
    truth: fit
    prior: [null, datasets/wins/llmfao-gpt4.csv]
    budget_per_item: [1, 2, 3, 5]
    runs: 4000
    without:
      [champion, parwis-markov, eubo, thompson, halving, upper-bound, winner-stays, random-pairs, select, multisort,
       ar, rucb, secs, parwis-least-squares, parwis-exact, parwis-log-likelihood, parwis-random-v-top,
       parwis-random]
  jester-groups:
    based_on: jester
    label: Jester
    <<: &groups
      truth: voters
      group: [2, 4]
      budget_per_item: [1, 1.7, 2, 2.3, 2.5, 3, 5]
      runs: 4000
      without:
        [champion, parwis-markov, eubo, thompson, halving, upper-bound, winner-stays, multisort, ar, rucb, secs,
         parwis-least-squares, parwis-exact, parwis-log-likelihood, parwis-random-v-top, parwis-random]
  sushi-a-groups: {<<: *groups, based_on: sushi-a, label: Sushi-A}

measurements:
  proof: {function: "measurements/proof.py:questions", runs: "${runs}"}

figures:
  asking: {kind: costs, datasets: [llmfao-guessed, jester-groups, sushi-a-groups]}
  worlds:
    kind: worlds
    without: [parwis-least-squares, parwis-exact, parwis-log-likelihood, parwis-random-v-top, parwis-random]
