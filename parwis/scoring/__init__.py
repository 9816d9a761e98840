"""The scores of users' own files and studies, and how far to trust them."""
