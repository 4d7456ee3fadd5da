"""`count`: the categories of every draw."""
