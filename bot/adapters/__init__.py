"""Discord, Telegram and the terminal. Adapters translate, and know no rule."""
