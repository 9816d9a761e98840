"""The scores and the reliability of users' logs, ratings and rankings."""
