"""Each game as a chat shows it: its wording, menus and pictures."""
