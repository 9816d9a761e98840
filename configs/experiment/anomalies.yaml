# @package _global_
# The comparison of Lamba & Akoglu 2019. A run is one forest.
algorithms: [gp-rank, ojrank, ojr-mo, ojr-all, aad, omd-lin, omd-llh, no-feedback]
datasets: [digits-0, digits-2, digits-4, digits-6, digits-8, wine]
raw_datasets: # these take their place with source=raw
  - abalone
  - ann_thyroid_1v3
  - cardiotocography_1
  - covtype_sub
  - kddcup_sub
  - mammography
  - shuttle_1v23567
  - yeast
  - optdigits
  - segment
  - statlog
  - svmguide
  - vehicle
  - vowels
runs: 10
claims: true
measurements:
  contextual:
    function: measurements/contextual.py:precision
    table: [expenses, line, season]
    runs: ${runs}
    seed: ${seed}
figures:
  found: {kind: found}
  effort: {kind: effort}
  timing: {kind: timing, without: [no-feedback]}
