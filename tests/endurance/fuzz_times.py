"""A fuzzing target for time zones and turn limits."""

from zoneinfo import ZoneInfo

from bot.commands.clock import hours_of
from bot.commands.time_zones import zones_meant
from tests.bot.chat_table import MONDAY
from tests.endurance.mutations import misspelt


class Times:
    SEEDS = ("Roma", "IST", "UTC+2", "-3:30", "now+5:45", "10:30pm", "1.5 days", "1d12h", "36")

    def make(self, chance):
        return misspelt(chance.choice(self.SEEDS), chance)

    def feed(self, text):
        zones, _ = zones_meant(text, MONDAY)
        assert all(map(ZoneInfo, zones)) if zones else 0 <= hours_of(text) <= 30 * 24
