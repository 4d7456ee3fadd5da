"""One module for each table, found by name. Each has `rows(options)`, which yields `Row`s."""
