"""`parwis pick`: its items, its terminal and its pages."""
