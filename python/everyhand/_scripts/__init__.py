"""Compiles a game's script, and puts it to the engine.

`outline` parses the text, and finds its parts. `statements` turns it into a graph of `steps`, with
`expressions` to compile its questions through a `reader` that knows its `variables`. `hiding`
refuses a script that peeks, and decides when face-down cards are turned up. `compiling` joins
these. `solving`, `charting` and `replaying` ask the engine, and `faults` words what it finds wrong.
"""
