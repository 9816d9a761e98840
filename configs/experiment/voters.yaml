# @package _global_
# A guess, and groups of four, with each question put to a real voter.
defaults: [/experiment/real@_here_, _self_]
source: raw
datasets: [llmfao-guessed, jester-groups, sushi-a-groups]
measurements: {proof: null}
