"""The Balatro view: a run from a save or from options, and the answers about it."""
