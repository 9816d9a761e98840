"""Users' files in, and CSV out."""
