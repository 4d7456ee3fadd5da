"""Finds the edit of one card that does most for a category."""
