"""`game`: prices a pay table, and ranks the holds of a hand."""
