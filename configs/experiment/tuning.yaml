# @package _global_
# The searches behind the algorithms' settings, on generated data alone.
runs: 300 # here, the number of generated fields; each search takes a share of it
measurements:
  winner:
    function: measurements/tune.py:search
    fields: ${runs}
    algorithm: [optimist, eubo, thompson, champion, halving, upper-bound, rucb, random-pairs, winner-stays]
  regret:
    function: measurements/tune_regret.py:search
    fields: ${runs}
    algorithm: [certifier-regret, dts, rmed, rucb-regret, savage]
  anomalies:
    function: measurements/tune_anomalies.py:search
    fields: ${runs}
    algorithm: [gp-rank, ojrank]
