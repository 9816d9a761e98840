"""Tell what a table holds, and what its columns mean."""
