"""Decks kept in spreadsheets."""
