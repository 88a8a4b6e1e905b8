"""Translating phrases into the language of a place."""
