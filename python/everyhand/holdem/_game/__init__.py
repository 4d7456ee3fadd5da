"""The no-limit table. It knows nothing of bots or screens."""
