"""A study that people answer, alone or as a team."""
