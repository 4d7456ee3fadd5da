"""A folder for each command, with its function, table, view, plot and `cli` module."""
