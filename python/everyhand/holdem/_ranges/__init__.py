"""Ranges: the hands that a player may hold, and how likely each is."""
