"""How long discord.py may sit out a rate limit by itself."""

import aiohttp
import discord

# It allows no lower figure.
LONGEST_RATE_LIMIT = 30.0


class _ShortWindowsOnly(discord.http.Ratelimit):
    """discord.py refuses every request in a longer window, even with plenty left (D-24).

    So such a window is forgotten, and Discord itself says when it is used up.
    """

    def update(self, response: aiohttp.ClientResponse, *, use_clock: bool = False) -> None:
        super().update(response, use_clock=use_clock)
        if self.reset_after > LONGEST_RATE_LIMIT:
            self.reset_after, self.expires = 0.0, None


def leave_long_windows_to_discord() -> None:
    discord.http.Ratelimit = _ShortWindowsOnly  # type: ignore[misc]
