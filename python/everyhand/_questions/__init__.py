"""The question language: text becomes a checked tree, and that a program for the engine."""
