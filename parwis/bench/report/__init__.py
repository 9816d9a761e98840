"""Tables, claims and figures, for both problems."""
