"""Cards and dice on demand. None of it touches a refereed game."""
