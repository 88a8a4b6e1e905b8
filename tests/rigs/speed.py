"""Tests play far faster than people, so the stand-ins' minutes are shorter, and the bot's too."""

from bot.adapters.telegram import platform
from bot.delivery.pacing import Rate

# How many times faster than real time the stand-ins' rate limits run, unless a test says otherwise.
SPEED = 200
# Tells a bot in another process.
VARIABLE = "STAND_IN_SPEED"

# The bot's window is longer than the platform's, because requests are delayed. Delays are not sped up.
_DELAYS = 0.15

_REAL = dict(platform.RATES)


def hurry(speed):
    """For bots that are made from now on in this process."""
    platform.RATES.update({name: Rate(rate.most, rate.seconds / speed) for name, rate in _REAL.items()})
    if speed > 1:
        platform.RATES["group"] = Rate(_REAL["group"].most, _REAL["group"].seconds / speed + _DELAYS)
