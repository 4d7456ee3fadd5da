"""Decks, and everything that they are loaded from."""
