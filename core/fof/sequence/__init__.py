"""The sequence of play, one module a phase (F-3.1 to F-3.8)."""
