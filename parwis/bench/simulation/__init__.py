"""Running an algorithm on known scores, and measuring how it does."""
