"""Fields of Fire in words."""
