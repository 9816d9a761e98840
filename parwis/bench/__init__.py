"""The pipeline that simulates algorithms, and makes their tables and figures."""
