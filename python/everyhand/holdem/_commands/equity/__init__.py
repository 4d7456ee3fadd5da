"""Equity: each player's share of the pot at a showdown."""
