"""Words for decks on demand, and for the Fields of Fire companion."""
