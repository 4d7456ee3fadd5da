"""`show`: saved counts side by side, or summarised."""
