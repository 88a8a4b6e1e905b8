"""The `fieldpost` program."""
