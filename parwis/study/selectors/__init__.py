"""The ways of choosing a study's questions."""
