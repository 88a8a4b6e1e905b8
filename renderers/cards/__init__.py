"""Playing cards, a group's own cards, and ordinary dice."""
