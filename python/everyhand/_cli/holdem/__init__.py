"""`everyhand holdem`, a module for each command."""
