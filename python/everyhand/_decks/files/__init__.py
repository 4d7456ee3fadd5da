"""Deck files: card lists, spreadsheets and TOML."""
