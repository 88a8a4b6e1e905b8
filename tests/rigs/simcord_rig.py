"""simcord, an independent model of Discord, behind the interface of our own rigs. Only this file knows it."""

import contextlib

import simcord
from simcord.backend.serializers import guild_create_payload

from bot.adapters.discord.client import DiscordBot
from bot.service import Service
from bot.settings import Settings
from bot.store.database import Database
from tests.rigs import limits
from tests.rigs.discord_server import EPHEMERAL, fill
from tests.rigs.rig import Rig, Shown


@contextlib.asynccontextmanager
async def simcord_rig(database, seed=1):
    rig = SimcordRig(database, seed)
    try:
        async with simcord.run(rig.new_client(), settle_timeout=20) as env:
            rig.env, rig.guild = env, env.create_guild()
            await rig.deliver()
            yield rig
    finally:
        rig.close_service()


class SimcordRig(Rig):
    """It is its own host: simcord starts the client, and the outbox loop is run after each action."""

    def __init__(self, database, seed):
        super().__init__()
        self.database, self.seed = database, seed
        self.rooms, self.members, self._seen = {}, {}, {}

    def new_client(self):
        self.service = Service(Database.open(self.database), seed=self.seed)
        self.bot = DiscordBot(Settings(), self.service)
        self.bot.client.setup_hook = self.bot.publish_commands
        return self.bot.client

    def close_service(self):
        self.service.close()
        self.service.transactions.database.close()

    async def restart(self):
        self.close_service()
        await self.env.restart_bot(self.new_client())

    async def add_bot_again(self):
        """simcord's servers have the bot from the start, before they have any channel."""
        backend = self.env.backend
        backend.emit("GUILD_DELETE", {"id": str(self.guild.id)})
        backend.emit(
            "GUILD_CREATE",
            guild_create_payload(backend, backend.get_guild(self.guild.id)) | {"unavailable": None},
        )
        await self.deliver()

    def new_room(self):
        channel = self.guild.create_text_channel(f"war-room-{len(self.rooms)}")
        self.rooms[str(channel.id)] = channel
        return str(channel.id)

    def member(self, name):
        if name not in self.members:
            self.members[name] = self.guild.add_member(self.env.create_user(name))
        return self.members[name]

    def private(self, name, room):
        return [each for each in self.chats[room] if each.viewer == name and not each.deleted]

    async def command(self, name, room, command, /, **options):
        return await self._answered(await self.member(name).slash(self.rooms[room], command, **options))

    async def press(self, name, message, key):
        stored = self.env.backend.get_message(int(message.chat), message.id)
        target = simcord.ResponseMessage(self.env, stored)
        if key.menu:
            return await self._answered(
                await self.member(name).select(target, [key.data], custom_id=key.menu)
            )
        return await self._answered(await self.member(name).click(target, custom_id=key.data))

    async def _answered(self, result):
        # An unanswered interaction passes in simcord.
        assert result.acknowledged
        await self.deliver()
        return result

    async def deliver(self):
        await self.env.settle()
        await self.bot.outbox_loop.flush()
        await self.env.settle()
        names = {member.id: name for name, member in self.members.items()}
        for room in self.rooms:
            for stored in self.env.backend.messages.get(int(room), {}).values():
                self._observe(room, stored, names)

    def _observe(self, room, stored, names):
        state = (stored.content, repr(stored.components), repr(stored.attachments))
        message, before = self._seen.get(stored.id, (None, None))
        if state == before:
            return
        if message:
            message.edits += 1
        else:
            private = bool(stored.flags & EPHEMERAL)
            viewer = names[int(stored.interaction_metadata["user"]["id"])] if private else None
            message = Shown(stored.id, room, viewer, ephemeral=private)
            message.pings = [names[user] for user in stored.ping_user_ids]
        files = {each["filename"]: self.env.backend.cdn.get(each["url"]) for each in stored.attachments}
        payload = {
            "content": stored.content,
            "components": stored.components,
            "attachments": stored.attachments,
        }
        try:
            fill(message, payload, files)
        except limits.Violation as violation:
            self.violations.append(str(violation))
        self._seen[stored.id] = (message, state)
        self.record(message)
