"""Finding and loading the algorithms and data sets that YAML names."""
