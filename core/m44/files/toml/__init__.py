"""Fieldpost's own scenario format."""
