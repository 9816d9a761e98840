"""Our algorithms, as the steps that simulations and live studies share."""
