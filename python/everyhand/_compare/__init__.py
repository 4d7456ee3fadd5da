"""Sets counts side by side, or sums many of them up."""
