"""The `everyhand` bot: it estimates ranges from the betting, and maximises expected chips."""
