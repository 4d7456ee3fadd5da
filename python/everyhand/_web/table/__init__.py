"""The Table view: one person plays no-limit against the built-in bots."""
