"""`count`: the best score of every opening hand."""
