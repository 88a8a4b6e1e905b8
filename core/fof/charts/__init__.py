"""The rules that are data, and how cards are read. Nothing here needs a game."""
