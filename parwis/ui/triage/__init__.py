"""`parwis triage`: its terminal and its page."""
