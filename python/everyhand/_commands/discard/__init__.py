"""`discard`: what to throw away, and the odds with best play."""
