"""`odds`: the exact distribution of any question about a draw."""
