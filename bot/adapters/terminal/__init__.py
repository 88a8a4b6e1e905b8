"""The terminal table: the same commands, storage and pictures, with no account."""
