"""What the Snakefile's rules call: the config, the plan of jobs, and each kind of job."""
