"""Fields of Fire in a chat."""
