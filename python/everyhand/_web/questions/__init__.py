"""The routes of the Questions view."""
