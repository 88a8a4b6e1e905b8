"""Whoever last spoke in each place. His interaction can carry what the channel will not take (D-22, D-23)."""

import asyncio
from dataclasses import dataclass, field

import discord
from cachetools import TTLCache

from bot.adapters.discord import markup, permissions, requests
from bot.chat import Place
from bot.delivery.parts import Part
from bot.narration.language import Say
from core.engine.phrase import Phrase

# An interaction's token lasts 15 minutes (D-1).
_SECONDS = 14 * 60
_PLACES = 10_000


@dataclass
class Speaker:
    follow_ups: discord.Webhook
    bot_is_absent: bool
    # Where admins have forbidden the bot to write, it does not go round them.
    in_public: bool
    # None once he has heard it, or if there is nothing to mend.
    remedy: Phrase | None
    # Until then a follow-up would take the place of the private answer (D-2).
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    async def show(self, parts: list[Part], say: Say) -> None:
        await self.answered.wait()
        for part in parts:
            await self.follow_ups.send(
                markup.content(part),
                files=markup.files(part),
                view=markup.view(part),
                allowed_mentions=markup.pings(part),
                ephemeral=not self.in_public,
                suppress_embeds=True,
            )
        if remedy := self.remedy:
            self.remedy = None
            await self.follow_ups.send(markup.escape(say(remedy)), ephemeral=True)


class Speakers:
    def __init__(self) -> None:
        self._last: TTLCache[tuple[str, str], Speaker] = TTLCache(_PLACES, _SECONDS)

    def add(self, interaction: discord.Interaction) -> Speaker:
        place, absent = requests.place_of(interaction), requests.bot_is_absent(interaction)
        shut_out = requests.in_private_thread(interaction) and not permissions.missing_permissions(
            interaction
        )
        remedy = None if absent else permissions.remedy(interaction)
        speaker = Speaker(interaction.followup, absent, absent or shut_out, remedy)
        self._last[place.chat, place.topic] = speaker
        return speaker

    def last_in(self, place: Place) -> Speaker | None:
        return self._last.get((place.chat, place.topic))
