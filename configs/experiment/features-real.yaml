# @package _global_
# Five real tables, with the settings that experiment=features finds; and with their rows shuffled.
source: raw
algorithms: [gp-optimist, gp-eubo, gp-random, optimist, parwis-markov]
datasets:
  - sushi-b-features
  - candy
  - openclip
  - concrete
  - arylation
  - shuffled-sushi-b
  - shuffled-candy
  - shuffled-openclip
  - shuffled-concrete
  - shuffled-arylation
budget: 100
runs: 2000
runs_times: {optimist: 4, parwis-markov: 4}
reference: gp-optimist
table: {metric: true_rank, mean: geometric, datasets: [sushi-b-features, candy, openclip, concrete, arylation]}

dataset:
  # PARWiS needs n − 1 answers.
  openclip: &large {without: [parwis-markov]}
  concrete: *large
  arylation: *large
  shuffled-sushi-b:
    based_on: sushi-b-features
    label: Sushi-B, shuffled
    <<: &shuffled {shuffled: true, without: [gp-eubo, gp-random, parwis-markov]}
  shuffled-candy: {<<: *shuffled, based_on: candy, label: "Candy, shuffled"}
  shuffled-openclip: {<<: *shuffled, based_on: openclip, label: "OpenCLIP's models, shuffled"}
  shuffled-concrete: {<<: *shuffled, based_on: concrete, label: "Concrete, shuffled"}
  shuffled-arylation: {<<: *shuffled, based_on: arylation, label: "Arylation, shuffled"}
