"""Memoir '44 in sentences."""
