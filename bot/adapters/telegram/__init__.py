"""Telegram, through python-telegram-bot. It translates, and knows no game."""

PLATFORM = "telegram"
