"""The 169 starting hands."""
