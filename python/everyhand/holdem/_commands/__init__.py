"""A folder for each hold'em command, with its function, table, view, plot and `cli` module."""
