"""Decks and dice on demand."""
