"""A folder for each command of `everyhand balatro`."""
