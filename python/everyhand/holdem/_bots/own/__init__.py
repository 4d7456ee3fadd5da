"""Our own bot: it reads ranges from the betting, and takes the action worth the most chips."""
