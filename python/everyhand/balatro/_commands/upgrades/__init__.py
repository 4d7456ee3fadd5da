"""`upgrades`: which planet, joker or Tarot helps most."""
