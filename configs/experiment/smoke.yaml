# @package _global_
# Every rule, on both problems, at a small size.
algorithms: [parwis-markov, optimist, select, ar, dts, certifier, ojrank, no-feedback]
datasets: [sushi-a, cyclic, borda-trap, wine]
budget_per_item: [2, 5]
runs: 200
runs_per_seed: 50
dataset:
  wine: {runs: 2}
  cyclic: {budget: [10, 100, 1000], checkpoints: true, without: [parwis-markov, select, ar, certifier]}
  borda-trap: {budget: 2000, without: [parwis-markov, optimist, select, ar, dts]}
measurements:
  trust: {function: "measurements/trust.py:replay", world: [many-ties, equal], runs: 4, seed: 0}
figures:
  trust: {kind: trust}
  found: {kind: found}
  regret: {kind: panels, datasets: [cyclic], metric: cumulative_regret, log: true}
  answers: {kind: answers, datasets: [borda-trap]}
