"""What a hand is, and how it stands against the others that the board allows."""
