"""Discord, through discord.py. It translates, and knows no game."""

PLATFORM = "discord"
