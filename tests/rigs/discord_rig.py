"""People on the loopback Discord: what they do arrives as interactions on their server's shard."""

import contextlib

from tests.rigs.discord_server import APPLICATION, Channel, DiscordApi, Interaction
from tests.rigs.faults import Fault

_USER, _ATTACHMENT = 6, 11
_MANAGE_SERVER = 1 << 5


class DiscordRig(DiscordApi):
    def __init__(self):
        super().__init__()
        self.admins = set()
        self.locale = "en-US"
        self._user_ids = {}

    def new_room(self, parent=""):
        """A channel in a server of its own, or a thread of `parent`."""
        room = self.new_id()
        self.channels[room] = Channel(self.channels[parent].guild if parent else str(int(room) << 22), parent)
        return room

    def user_id(self, name):
        if name not in self._user_ids:
            self._user_ids[name] = self.new_id()
            self.names[self._user_ids[name]] = name
        return self._user_ids[name]

    def private(self, name, room):
        return [each for each in self.chats[room] if each.viewer == name and not each.deleted]

    def offered(self, room):
        """The commands in the list there. One that does not say goes wherever the app does (D-23)."""
        owner, context = self._installation(self.channels[room])
        return [
            each["name"]
            for each in self.commands
            if owner in each.get("integration_types", [owner]) and context in each.get("contexts", [context])
        ]

    def _installation(self, channel):
        return int(channel.foreign), 0 if channel.guild else 2 if channel.foreign else 1

    async def command(self, name, room, command, /, **options):
        return await self.interact(name, room, 2, self._command_data(command, options))

    async def autocomplete(self, name, room, command, focused, /, **options):
        data = self._command_data(command, options)
        next(option for option in data["options"] if option["name"] == focused)["focused"] = True
        return (await self.interact(name, room, 4, data)).choices

    async def press(self, name, message, key):
        chosen = {"component_type": 3, "custom_id": key.menu, "values": [key.data]}
        data = chosen if key.menu else {"component_type": 2, "custom_id": key.data}
        return await self.interact(name, message.chat, 3, data, message)

    async def interact(self, name, room, kind, data, message=None, *, age=0):
        """Returns the Interaction. If no bot is connected it is lost, as on Discord."""
        guild = self.channels[room].guild

        def socket():
            return self.sockets.get((int(guild or 0) >> 22) % self.shard_count)

        await self.until(socket)
        key = self.new_id()
        interaction = self.interactions[f"token{key}"] = Interaction(name, room, message)
        interaction.sent -= age
        event = {"op": 0, "t": "INTERACTION_CREATE", "s": 2, "d": self._payload(key, interaction, kind, data)}
        platform = socket()
        for _ in range(2 if self.faults.draw("update") is Fault.REPEAT else 1):
            with contextlib.suppress(ConnectionError, AttributeError):
                await platform.send_json(event)
        if age:
            return interaction
        await self.until(lambda: interaction.answered or socket() is not platform or self._done(interaction))
        if self.settle:
            await self.settle()
            if interaction.seconds_to_acknowledge is None or interaction.thinking:
                self.violations.append("D-1: an interaction was left without an answer")
        return interaction

    def _done(self, interaction):
        return self.settle and interaction.seconds_to_acknowledge is not None

    def _payload(self, key, interaction, kind, data):
        channel, user = self.channels[interaction.channel], self.user_json(self.user_id(interaction.name))
        payload = {
            "id": key,
            "token": f"token{key}",
            "application_id": APPLICATION,
            "version": 1,
            "type": kind,
            "data": data,
            "channel": self.channel_json(interaction.channel),
            "locale": self.locale,
            "attachment_size_limit": 10 * 2**20,
            # Discord grants Embed Links for interactions even where it grants nothing else.
            "app_permissions": str(channel.permissions | 1 << 14),
        }
        owner, payload["context"] = self._installation(channel)
        payload["authorizing_integration_owners"] = {
            str(owner): user["id"] if owner else channel.guild or "0"
        }
        if interaction.message:
            payload["message"] = self.message_json(interaction.message)
        if not channel.guild:
            return payload | {"user": user}
        rights = _MANAGE_SERVER if interaction.name in self.admins else 0
        member = {"user": user, "roles": [], "flags": 0, "permissions": str(rights)}
        locale = channel.community_locale or "en-US"  # D-26
        guild = {
            "id": channel.guild,
            "locale": locale,
            "features": ["COMMUNITY"] * bool(channel.community_locale),
        }
        return payload | {"guild_id": channel.guild, "guild": guild, "guild_locale": locale, "member": member}

    def _command_data(self, command, given):
        listed = next(each for each in self.commands if each["name"] == command)
        kinds = {option["name"]: option["type"] for option in listed["options"]}
        options, resolved = [], {}
        for name, value in given.items():
            if kinds[name] == _USER:
                value = self.user_id(value)
                resolved.setdefault("users", {})[value] = self.user_json(value)
            elif kinds[name] == _ATTACHMENT:
                (file_name, data), value = value, self.new_id()
                self.files[value] = data
                facts = {
                    "id": value,
                    "filename": file_name,
                    "size": len(data),
                    "url": f"{self.url}/cdn/{value}",
                }
                resolved.setdefault("attachments", {})[value] = facts
            options.append({"name": name, "type": kinds[name], "value": value})
        return {"id": "1", "name": command, "type": 1, "options": options, "resolved": resolved}
