"""What a study file holds, and what its events add up to."""
