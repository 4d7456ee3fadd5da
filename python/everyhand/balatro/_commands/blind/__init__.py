"""`blind`: the chance of beating a blind, and the move to make."""
