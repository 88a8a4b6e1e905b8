"""The rules: no chat, no pictures, no database and no clock."""
