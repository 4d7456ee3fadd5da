"""One module for each table, found by name. Each has a `TITLE` and `rows(options)`."""
