"""The commands, the terminals, and the server with its page."""
