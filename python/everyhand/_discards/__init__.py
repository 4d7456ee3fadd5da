"""The parts of discard advice: the position, the question, and what the engine says of them."""
