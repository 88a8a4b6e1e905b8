"""Answering slash commands, presses and autocomplete. Every answer is private to the speaker."""

import asyncio
import contextlib
import logging
import traceback
from collections.abc import Awaitable, Callable
from dataclasses import replace

import aiohttp
import discord

from bot.adapters.answering import reply_or_apology
from bot.adapters.discord import markup, permissions, requests, slash
from bot.adapters.discord.platform import DiscordPlatform
from bot.adapters.threads import answer_here_or_in_new_thread
from bot.chat import Message, Place, Reply, Request, read_token
from bot.commands.command import Kind
from bot.commands.parsing import parse
from bot.commands.registry import command_named
from bot.delivery.parts import Part, clip, parts_of
from bot.narration.language import Say
from bot.service import Service
from core.engine.phrase import Phrase, phrase
from core.engine.refusal import Refused

log = logging.getLogger(__name__)

_ALREADY_ACKNOWLEDGED = 40060
_ACKNOWLEDGE_SECONDS = 5
_SUGGEST_SECONDS = 2
_TROUBLE = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)


class Interactions:
    def __init__(self, service: Service, platform: DiscordPlatform) -> None:
        self._service = service
        self._platform = platform

    async def handle(self, interaction: discord.Interaction) -> None:
        try:
            if interaction.type is discord.InteractionType.autocomplete:
                await self._suggest(interaction)
            elif await _acknowledge(interaction):
                await self._respond(interaction)
        except _TROUBLE as error:
            # What the player did is stored, and his next tap shows it.
            log.warning("Interaction %s could not be answered: %r", interaction.id, error)

    async def _respond(self, interaction: discord.Interaction) -> None:
        speaker = self._platform.speakers.add(interaction)
        try:
            reply = await reply_or_apology(self._answer(interaction), requests.locale_of(interaction))
            warning = None
            if reply.unposted or (reply.posted and permissions.missing_permissions(interaction)):
                warning, speaker.remedy = permissions.remedy(interaction), None
            await self._show(interaction, reply, warning)
        finally:
            speaker.answered.set()

    async def _answer(self, interaction: discord.Interaction) -> Reply:
        data = requests.data_of(interaction)
        if interaction.type is not discord.InteractionType.application_command:
            request = requests.request_of(interaction, requests.token_of(interaction), pressed=True)
        elif command := command_named(data["name"]):
            request = await requests.command_request(interaction, command)
        else:
            request = requests.request_of(interaction, f"/{data['name']}")
        if requests.bot_is_absent(interaction) and not parse(read_token(request.text)[1]).command.anywhere:
            raise Refused(permissions.not_installed(interaction), id="not-installed")
        return await answer_here_or_in_new_thread(self._service, self._platform, request, _onward)

    async def _show(self, interaction: discord.Interaction, reply: Reply, warning: Phrase | None) -> None:
        say, messages = Say(reply.language), list(reply.messages)
        on_panel = _is_on_panel(interaction)
        # A bare refusal leaves the panel as it is. A command that is "thinking" must be told something.
        replaces = not on_panel or bool(messages and (reply.ok or _has_buttons(messages[0])))
        if warning:
            messages.append(Message(text=say(warning)))
        if not messages and not on_panel:
            # Even one that is to be deleted, or a public follow-up would be taken for the answer (D-2).
            await _send(interaction, Part(text=say(phrase("Done."))), say, replaces=True)
            if reply.posted:
                with contextlib.suppress(discord.NotFound):
                    await interaction.delete_original_response()
        for message in messages:
            for part in await parts_of(message, markup.LIMITS, self._service.draw, say):
                await _send(interaction, part, say, replaces=replaces)
                replaces = False

    async def _suggest(self, interaction: discord.Interaction) -> None:
        data = requests.data_of(interaction)
        focused = next((option["name"] for option in data.get("options", ()) if option.get("focused")), "")
        choices: list[discord.app_commands.Choice[str | int | float]] = []
        command = command_named(data["name"])
        param = next((each for each in command.params if each.name == focused), None) if command else None
        if command and param:
            words = requests.words_of(interaction)
            request = requests.request_of(interaction, slash.typed(command, words, before=focused))
            choices = [
                discord.app_commands.Choice(
                    name=clip(label, slash.MAX_WORDS), value=slash.value_of(param, value)
                )
                for label, value in await self._suggestions(request, focused, words[focused])
                if 0 < len(value) <= slash.MAX_WORDS and (param.kind is Kind.TEXT or value.isdecimal())
            ]
        await interaction.response.autocomplete(choices[: slash.MAX_CHOICES])

    async def _suggestions(self, request: Request, param: str, typed: str) -> list[tuple[str, str]]:
        """Autocomplete cannot be deferred, so a slow answer is an empty one (D-5)."""
        try:
            async with asyncio.timeout(_SUGGEST_SECONDS):
                return await self._service.suggest(request, param, typed)
        except TimeoutError:
            return []
        except Exception as error:
            # Only where it happened: the rest may tell of a hand.
            where = "".join(traceback.format_tb(error.__traceback__))
            log.error("Suggestions for %s failed: %s\n%s", param, type(error).__name__, where)
            return []


def _onward(thread: Place) -> Phrase:
    link = f"https://discord.com/channels/{thread.community}/{thread.topic}"
    return phrase("Carry on in the new thread: {link}", link=link)


def _is_on_panel(interaction: discord.Interaction) -> bool:
    return interaction.message is not None and interaction.message.flags.ephemeral


def _has_buttons(message: Message) -> bool:
    return bool(message.buttons or message.navigation)


async def _acknowledge(interaction: discord.Interaction) -> bool:
    """Before any work, and in private, which cannot be changed later (D-1, D-2).

    False if Discord has told the player that the interaction failed: then nothing must happen.
    """
    anew = not _is_on_panel(interaction)
    try:
        async with asyncio.timeout(_ACKNOWLEDGE_SECONDS):
            await _reconnecting(lambda: interaction.response.defer(ephemeral=anew, thinking=anew))
    except discord.HTTPException as error:
        if error.code != _ALREADY_ACKNOWLEDGED:
            log.warning("Interaction %s could not be acknowledged: %s", interaction.id, error)
            return False
    except (aiohttp.ClientError, OSError):
        log.warning("Discord did not confirm that interaction %s is acknowledged", interaction.id)
    return True


async def _send(interaction: discord.Interaction, part: Part, say: Say, *, replaces: bool) -> None:
    async def attempt() -> None:
        content, files, view = markup.content(part), markup.files(part), markup.view(part)
        if replaces:
            await interaction.edit_original_response(content=content, attachments=files, view=view)
        else:
            await interaction.followup.send(
                content, files=files, view=view, ephemeral=True, suppress_embeds=True
            )

    try:
        await _reconnecting(attempt)
    except discord.HTTPException as error:
        if replaces and error.code == 10008:  # he dismissed the panel in the meantime
            await _send(interaction, part, say, replaces=False)
        elif part.attachment and error.status in (400, 403, 413):
            await _send(interaction, replace(part, attachment=None), say, replaces=replaces)
            note = phrase("Discord refused a picture or file here. /map text shows the game in words.")
            await _send(interaction, Part(text=say(note)), say, replaces=False)
        else:
            raise


async def _reconnecting(call: Callable[[], Awaitable[object]]) -> None:
    """discord.py retries rate limits and server errors, but not a dropped connection."""
    for pause in (0, 0.5):
        with contextlib.suppress(aiohttp.ClientConnectionError):
            await call()
            return
        await asyncio.sleep(pause)
    await call()
