# Snakemake applies this profile by itself.
force-use-threads: true # or each job would start Snakemake again
rerun-incomplete: true # a killed run goes on with the same command
scheduler: greedy # the default solves an integer program before every job
scheduler-subsample: 8 # or it weighs every waiting job, many times a second
