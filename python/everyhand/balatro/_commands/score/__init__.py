"""`score`: what a play scores, and the best plays of a hand."""
