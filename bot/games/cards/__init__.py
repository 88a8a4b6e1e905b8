"""How the cards of a deck on demand look."""
