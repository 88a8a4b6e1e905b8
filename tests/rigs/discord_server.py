"""Discord's gateway and REST API on loopback. It fails on any route that it was not taught."""

import itertools
import json
import re
import time
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

from tests.rigs import limits
from tests.rigs.faults import Fault
from tests.rigs.rig import Key, Server, Shown

TOKEN = "loopback.only.token"
APPLICATION = "900"
BOT = {"id": "900", "username": "Fieldpost", "discriminator": "0", "avatar": None, "bot": True}
EPHEMERAL = 64
VIEW_CHANNEL, SEND_MESSAGES, ATTACH_FILES = 1 << 10, 1 << 11, 1 << 15
MANAGE_THREADS, CREATE_THREADS, SEND_IN_THREADS = 1 << 34, 1 << 35, 1 << 38


class Refusal(Exception):
    def __init__(self, status, code):
        self.status, self.code = status, code


@dataclass
class Channel:
    guild: str = ""
    parent: str = ""
    # For a direct message: whom it is with.
    person: str | None = None
    permissions: int = VIEW_CHANNEL | SEND_MESSAGES | ATTACH_FILES | CREATE_THREADS | SEND_IN_THREADS
    archived: bool = False
    name: str = "war-room"
    forum: bool = False
    # For a thread: who has been added, and whether only they can enter it.
    members: set[str] = field(default_factory=set)
    private: bool = False
    # For a channel: the role that everyone has may not view it.
    hidden: bool = False
    # The bot is not here: only people who have added the app to their own account can use it (D-23).
    foreign: bool = False
    # Only such a server has a language of its own (D-26).
    community_locale: str = ""


@dataclass
class Interaction:
    name: str
    channel: str
    # The message that was pressed, and after a defer the one that the original response means.
    message: Shown | None
    sent: float = field(default_factory=time.monotonic)
    seconds_to_acknowledge: float | None = None
    thinking: bool = False
    answered: bool = False
    choices: list | None = None


class DiscordApi(Server):
    """The bot's side. `DiscordRig` adds the people."""

    def __init__(self):
        super().__init__()
        self.channels = {}
        self.names = {}
        self.closed_dms = set()
        self.commands = []
        self.files = {}
        self.interactions = {}
        # The open sockets by shard, and how many shards the bot says there are.
        self.sockets = {}
        self.shard_count = 1
        self.identified = []
        self.logins_left = 1000
        self.application = _application()
        self.servers = []
        # For each route, how many requests one channel may make in how many seconds (D-19, D-24).
        self.buckets = {
            "POST /channels/*/threads": (50, 300),
            "POST /channels/*/messages": (5, 5),
            "PATCH /channels/*/messages/*": (5, 5),
            "DELETE /channels/*/messages/*": (5, 1),
        }
        self._buckets_used = {}
        self._nonces = {}
        self._ids = itertools.count(1000)

    def routes(self):
        return [
            web.get("/gateway", self._gateway),
            web.get("/gateway/", self._gateway),
            web.get("/cdn/{path}", self._download),
            web.route("*", "/api/v10{path:/.*}", self._call),
        ]

    @property
    def gateway_url(self):
        return f"ws{self.url.removeprefix('http')}/gateway"

    @property
    def environment(self):
        urls = {"DISCORD_API_URL": f"{self.url}/api/v10", "DISCORD_GATEWAY_URL": self.gateway_url}
        return {"DISCORD_TOKEN": TOKEN, **urls}

    @property
    def connected(self):
        return bool(self.sockets)

    def new_id(self):
        return str(next(self._ids))

    def user_json(self, user_id):
        return {"id": user_id, "username": self.names[user_id], "discriminator": "0", "avatar": None}

    def channel_json(self, channel_id):
        channel = self.channels[channel_id]
        if channel.person:
            user = next(key for key, name in self.names.items() if name == channel.person)
            return {"id": channel_id, "type": 1, "recipients": [self.user_json(user)]}
        body = {"id": channel_id, "guild_id": channel.guild, "name": channel.name, "position": 0}
        body["type"] = 15 if channel.forum else 0
        if channel.hidden:
            body["permission_overwrites"] = [
                {"id": channel.guild, "type": 0, "allow": "0", "deny": str(VIEW_CHANNEL)}
            ]
        if channel.parent:
            when = {
                "archived": channel.archived,
                "auto_archive_duration": 60,
                "archive_timestamp": "2024-01-01",
            }
            counts = {"message_count": len(self.chats[channel_id]), "member_count": 1, "owner_id": BOT["id"]}
            body |= {
                "type": 11 + channel.private,
                "parent_id": channel.parent,
                "thread_metadata": when,
                **counts,
            }
        return body

    def message_json(self, message):
        return {
            "id": str(message.id),
            "channel_id": message.chat,
            "author": BOT,
            "content": message.text,
            "flags": EPHEMERAL if message.ephemeral else 0,
            "type": 0,
            "edited_timestamp": None,
            **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
            **{name: [] for name in ("attachments", "embeds", "mentions", "mention_roles")},
        }

    async def _download(self, request):
        return web.Response(body=self.files[request.match_info["path"]])

    async def _gateway(self, request):
        socket, shard = web.WebSocketResponse(), None
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45_000}})
        try:
            async for frame in socket:
                payload = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
                if payload["op"] == 1:
                    await socket.send_json({"op": 11})
                elif payload["op"] == 6:
                    await socket.send_json({"op": 9, "d": False})
                elif payload["op"] == 2:
                    self.identified.append(payload["d"])
                    shard, self.shard_count = payload["d"].get("shard", (0, 1))
                    ready = {"user": BOT, "guilds": [], "application": {"id": APPLICATION, "flags": 0}}
                    ready |= {"session_id": "s", "resume_gateway_url": self.gateway_url}
                    ready["shard"] = [shard, self.shard_count]
                    await socket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
                    self.sockets[shard] = socket
                    self.pulse()
        finally:
            if self.sockets.get(shard) is socket:
                del self.sockets[shard]
        return socket

    async def _call(self, request):
        route = f"{request.method} {request.match_info['path']}"
        payload, files = await _body(request)
        kind = re.sub(r"/(token)?\d+", "/*", route)
        self.calls[kind] += 1
        fault = self.faults.draw(route)
        overall = "/token" not in route and self.windows.seconds_to_wait("all", 50, 1)  # D-19
        headers, wait = ({}, overall) if overall else self._count(kind, route)
        try:
            if wait:
                self.calls["429"] += 1
                return _json({"retry_after": wait, "global": bool(overall)}, 429, Via="1.1 google", **headers)
            if fault is Fault.RATE_LIMIT:
                return _json(
                    {"retry_after": self.faults.retry_after, "global": self.faults.global_limit},
                    429,
                    Via="1.1 google",
                )
            if fault is Fault.SERVER_ERROR:
                raise Refusal(503, 0)
            if "/token" not in route and request.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refusal(401, 0)
            result = self._answer(route, payload, files)
        except limits.Violation as violation:
            self.violations.append(f"{route}: {violation}")
            return _json({"code": 50035, "message": str(violation)}, 400)
        except Refusal as refusal:
            return _json({"code": refusal.code, "message": "Refused"}, refusal.status, **headers)
        finally:
            self.pulse()
        if fault is Fault.TIME_OUT:
            await self.faults.lose_answer(request)
        return web.Response(status=204, headers=headers) if result is None else _json(result, **headers)

    def _count(self, kind, route):
        """The rate-limit headers, and the seconds to wait if the route's window is used up."""
        if kind not in self.buckets:
            return {}, 0
        (most, seconds), now, key = self.buckets[kind], time.monotonic(), (kind, route.split("/")[2])
        # No game opens threads fast, so their long window stays as it is.
        seconds /= 1 if kind.endswith("threads") else self.speed
        ends, used = self._buckets_used.get(key, (0, 0))
        ends, used = self._buckets_used[key] = (now + seconds, 1) if ends <= now else (ends, used + 1)
        facts = {"Limit": most, "Remaining": max(0, most - used), "Reset-After": ends - now, "Bucket": kind}
        return {f"X-RateLimit-{name}": str(fact) for name, fact in facts.items()}, (used > most) * (
            ends - now
        )

    def _answer(self, route, payload, files):
        handlers = {
            r"GET /users/@me": lambda: BOT,
            r"GET /users/(\d+)": self.user_json,
            r"GET /oauth2/applications/@me": lambda: self.application,
            r"GET /users/@me/guilds": lambda: self.servers,
            r"GET /gateway/bot": self._gateway_facts,
            r"PUT /applications/\d+/commands": lambda: self._set_commands(payload),
            r"POST /interactions/\d+/(\w+)/callback": lambda token: self._acknowledge(token, payload),
            r"PATCH /webhooks/\d+/(\w+)/messages/@original": lambda token: self._edit_original(
                token, payload, files
            ),
            r"DELETE /webhooks/\d+/(\w+)/messages/@original": lambda token: setattr(
                self._acknowledged(token).message, "deleted", True
            ),
            r"POST /webhooks/\d+/(\w+)": lambda token: self._follow_up(token, payload, files),
            r"POST /users/@me/channels": lambda: self.channel_json(
                self.direct_channel(str(payload["recipient_id"]))
            ),
            r"POST /channels/(\d+)/messages": lambda channel: self._post(channel, payload, files),
            r"PATCH /channels/(\d+)/messages/(\d+)": lambda *ids: self._change(
                self._find(*ids), payload, files
            ),
            r"DELETE /channels/(\d+)/messages/(\d+)": lambda *ids: setattr(self._find(*ids), "deleted", True),
            r"POST /channels/(\d+)/threads": lambda parent: self._open_thread(parent, payload),
            r"PUT /channels/(\d+)/thread-members/(\d+)": lambda thread, user: self._open(thread).members.add(
                self.names[user]
            ),
            r"GET /channels/(\d+)": lambda channel: self._open(channel) and self.channel_json(channel),
            r"PATCH /channels/(\d+)": lambda thread: self._archive(thread, payload),
            r"DELETE /channels/(\d+)": self._delete_thread,
            r"GET /guilds/(\d+)/threads/active": self._active_threads,
        }
        for pattern, handler in handlers.items():
            if match := re.fullmatch(pattern, route):
                return handler(*match.groups())
        raise limits.Violation("an unknown route")

    def direct_channel(self, user_id):
        self.channels.setdefault(f"8{user_id}", Channel(person=self.names[user_id]))
        return f"8{user_id}"

    def _gateway_facts(self):
        logins = {
            "total": 1000,
            "remaining": self.logins_left,
            "reset_after": 3_600_000,
            "max_concurrency": 1,
        }
        return {"url": self.gateway_url, "shards": 1, "session_start_limit": logins}

    def _set_commands(self, commands):
        limits.discord_commands(commands)
        for kind in (kind for command in commands for kind in command.get("integration_types", ())):
            limits.require(
                str(kind) in self.application["integration_types_config"], "D-23: not installed so"
            )
        self.commands = commands
        return [command | {"id": self.new_id(), "application_id": APPLICATION} for command in commands]

    def _acknowledge(self, token, payload):
        interaction = self.interactions[token]
        if interaction.seconds_to_acknowledge is not None:
            raise Refusal(400, 40060)
        if (seconds := time.monotonic() - interaction.sent) > 3:  # D-1
            raise Refusal(404, 10062)
        interaction.seconds_to_acknowledge = seconds
        data = payload.get("data") or {}
        if payload["type"] == 8:
            limits.discord_choices(data["choices"])
            interaction.choices, interaction.answered = data["choices"], True
        elif payload["type"] == 5:
            # The defer fixes who sees the answer (D-2).
            interaction.message, interaction.thinking = self._blank(interaction, data), True
            self.record(interaction.message)
        else:
            limits.require(payload["type"] == 6 and interaction.message, "an unknown kind of answer")
        return {"interaction": {"id": token.removeprefix("token"), "type": 2}}

    def _edit_original(self, token, payload, files):
        interaction = self._acknowledged(token)
        if interaction.message.deleted:
            raise Refusal(404, 10008)
        interaction.thinking, interaction.answered = False, True
        return self._change(interaction.message, payload, files)

    def _follow_up(self, token, payload, files):
        interaction = self._acknowledged(token)
        if interaction.thinking:
            return self._edit_original(token, payload, files)
        interaction.answered = True
        return self._create(self._blank(interaction, payload), payload, files)

    def _acknowledged(self, token):
        if self.interactions[token].seconds_to_acknowledge is None:
            raise Refusal(404, 10015)
        return self.interactions[token]

    def _blank(self, interaction, payload):
        if (payload.get("flags") or 0) & EPHEMERAL:
            return Shown(int(self.new_id()), interaction.channel, interaction.name, ephemeral=True)
        return Shown(int(self.new_id()), interaction.channel, self.channels[interaction.channel].person)

    def _post(self, channel_id, payload, files):
        channel = self._open(channel_id)
        limits.require(not channel.forum, "D-17: a forum takes messages only inside posts")
        if channel.person in self.closed_dms:
            raise Refusal(403, 50007)  # D-18
        needed = (SEND_IN_THREADS if channel.parent else SEND_MESSAGES) | (ATTACH_FILES if files else 0)
        if channel.permissions & needed != needed:
            raise Refusal(403, 50013)  # D-16
        nonce = (channel_id, payload.get("nonce"))
        if payload.get("enforce_nonce") and nonce in self._nonces:  # D-14
            return self.message_json(self._find(channel_id, self._nonces[nonce]))
        channel.archived = False
        message = Shown(int(self.new_id()), channel_id, channel.person)
        created = self._create(message, payload, files)
        self._nonces[nonce] = message.id
        return created

    def _create(self, message, payload, files):
        fill(message, payload, files)
        message.pings = [self.names.get(who, who) for who in limits.discord_pings(payload)]
        self.record(message)
        return self.message_json(message)

    def _change(self, message, payload, files):
        fill(message, payload, files)
        message.edits += 1
        self.record(message)
        return self.message_json(message)

    def _find(self, channel_id, message_id):
        if self._open(channel_id).archived:
            raise Refusal(400, 50083)  # D-17
        for message in reversed(self.chats[channel_id]):
            if message.id == int(message_id) and not message.deleted:
                return message
        raise Refusal(404, 10008)

    def _open(self, channel_id):
        if channel_id not in self.channels:
            raise Refusal(404, 10003)
        channel = self.channels[channel_id]
        shut_out = channel.private and BOT["username"] not in channel.members  # D-22
        if shut_out or channel.foreign or not channel.permissions & VIEW_CHANNEL:
            raise Refusal(403, 50001)
        return channel

    def _archive(self, thread, payload):
        self._open(thread).archived = payload["archived"]
        return self.channel_json(thread)

    def _delete_thread(self, thread):
        if not self.channels[self._open(thread).parent].permissions & MANAGE_THREADS:
            raise Refusal(403, 50013)
        del self.channels[thread]

    def _open_thread(self, parent, payload):
        channel = self._open(parent)
        limits.require(not channel.parent, "a thread has no threads")
        limits.require(1 <= len(payload["name"]) <= 100, "a thread's name of 1-100")
        limits.require(channel.forum == ("message" in payload), "D-25: a post comes with its first message")
        if not channel.permissions & (SEND_MESSAGES if channel.forum else CREATE_THREADS):
            raise Refusal(403, 50013)
        thread = self.new_id()
        self.channels[thread] = Channel(channel.guild, parent, name=payload["name"])
        return self.channel_json(thread)

    def _active_threads(self, guild):
        threads = [key for key, each in self.channels.items() if each.guild == guild and each.parent]
        return {"threads": list(map(self.channel_json, threads)), "members": []}


def fill(message, payload, files):
    """Apply a message's payload. What it leaves out stays as it was. `files` maps names to bytes."""
    limits.discord_message(payload, files.values())
    if "content" in payload:
        message.text = re.sub(r"\\(\W|_)", r"\1", payload["content"] or "")
    if "components" in payload:
        message.keys = [
            key for row in payload["components"] for part in row["components"] for key in _keys(part)
        ]
    if files or "attachments" in payload:
        message.attachment_kind, message.attachment = next(iter(files.items()), ("", None))
    limits.require(message.text or message.attachment, "an empty message")


def _keys(component):
    if "options" in component:
        return [
            Key(each["label"], each["value"], menu=component["custom_id"]) for each in component["options"]
        ]
    return [Key(component["label"], component.get("custom_id", ""), component.get("url", ""))]


async def _body(request):
    if request.content_type == "multipart/form-data":
        form = await request.post()
        files = {each.filename: each.file.read() for each in form.values() if isinstance(each, web.FileField)}
        return json.loads(form["payload_json"]), files
    return (await request.json() if request.can_read_body else {}), {}


def _json(body, status=200, **headers):
    # discord.py takes nothing but this exact content type for JSON.
    headers["Content-Type"] = "application/json"
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


def _application():
    facts = {"id": APPLICATION, "name": "Fieldpost", "description": "", "icon": None, "owner": BOT}
    facts["integration_types_config"] = {"0": {}, "1": {}}  # D-23
    return facts | {"bot_public": True, "bot_require_code_grant": False, "verify_key": "", "flags": 0}
