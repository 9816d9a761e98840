# Each offline experiment at a small size, so that CI notices if one breaks.
name: tiny
experiments:
  - paper runs=4 datasets=[synthetic-10] budget_per_item=[2,3]
  - beyond runs=4 datasets=[synthetic-10,synthetic-fresh,jester-top-3] budget_per_item=[2,10]
  - real runs=2 datasets=[esen2019,sushi-a-groups] dataset.sushi-a-groups.runs=2 algorithms=[optimist,select]
  - ablation runs=4 datasets=[sushi-a,esen2019] algorithms=[no-taper,no-refit]
  - regret runs=2 datasets=[cyclic] budget=[10,100]
  - certified runs=4 datasets=[cyclic]
  - features runs=2 datasets=[svm-grid,tuning-grid] dataset.tuning-grid.runs=2 budget=100
  - trust runs=2 measurements.trust.world=[useful-features,fixed-judge,few-cases,tastes,best-worst]
  - anomalies runs=2 datasets=[wine] algorithms=[gp-rank,ojrank]
  - tuning runs=8 measurements.winner.algorithm=upper-bound measurements.regret.algorithm=savage measurements.anomalies.algorithm=ojrank
