"""Where a unit can go, and what happens on the way."""
