"""Memoir '44 in a chat."""
