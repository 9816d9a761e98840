# @package _global_
# Figures 1–4 of Sheth & Rajkumar 2021, and the two sweeps from the authors' repository.
algorithms:
  - parwis-markov
  - parwis-least-squares
  - parwis-exact
  - parwis-log-likelihood
  - parwis-random-v-top
  - parwis-random
  - select
  - multisort
  - ar
  - rucb
  - secs
datasets:
  - synthetic-10
  - synthetic-25
  - synthetic-50
  - sushi-a
  - sushi-b
  - jester
  - movielens
  - netflix
  - long-budgets
  - separation

dataset:
  long-budgets:
    based_on: synthetic-25
    label: synthetic-25
    budget_per_item: [1, 2, 5, 10, 15, 20, 25]
    without: &other_measures
      [parwis-least-squares, parwis-exact, parwis-log-likelihood, parwis-random-v-top, parwis-random]

figures:
  fig1: {kind: guarantee}
  fig2:
    datasets: [synthetic-25, jester, netflix]
    without: [multisort, rucb, secs]
    understudy: ar # drawn only where SELECT has no value
  fig3:
    datasets: [synthetic-25, jester, netflix]
    without: *other_measures
  fig4:
    datasets: [synthetic-10, synthetic-50, sushi-a, sushi-b, movielens]
    without: *other_measures
  long-budgets: {datasets: [long-budgets]}
  separation: {datasets: [separation], x: winner_score}
