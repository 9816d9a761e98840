"""What the Snakefile calls: the plan, the launcher, and one typed job for each rule."""
