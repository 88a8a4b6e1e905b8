"""Rules that only some units or scenarios have, one topic a module."""
