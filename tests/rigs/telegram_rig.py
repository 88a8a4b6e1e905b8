"""People on the loopback Telegram: what they do arrives as updates, by polling or by webhook."""

import asyncio
import contextlib
import itertools
import time

import aiohttp

from bot.commands.registry import command_named
from tests.rigs import limits
from tests.rigs.faults import Fault
from tests.rigs.telegram_server import BOT, BotApi, Group


class TelegramRig(BotApi):
    def __init__(self):
        super().__init__()
        self.language = "en"
        self.update_ids = itertools.count(1000)
        # With several processes behind one webhook: their addresses, which are tried in turn.
        self.webhook_targets = []
        self._ids = {}
        self._numbers = itertools.count(1)

    def new_room(self, *, forum=False, supergroup=True, admins=()):
        room = f"-{'100' if supergroup else ''}{5000 + next(self._numbers)}"
        self.groups[room] = Group(forum, set(admins))
        return room

    def user(self, name):
        if name not in self._ids:
            self._ids[name] = str(7000 + next(self._numbers))
            self.names[self._ids[name]] = name
        return {
            "id": int(self._ids[name]),
            "is_bot": False,
            "first_name": name,
            "language_code": self.language,
        }

    def private_chat(self, name):
        return str(self.user(name)["id"])

    def private(self, name, room=None):
        return [each for each in self.chats[self.private_chat(name)] if not each.deleted]

    def message(self, name, chat, text="", *, file=None, photo=None, topic="", **more):
        body = {"message_id": next(self._message_ids), "date": int(time.time()), "chat": self.chat_json(chat)}
        body["from"] = self.user(name)
        if topic:
            body |= {"message_thread_id": int(topic), "is_topic_message": True}
        if file:
            path = f"file{len(self.files)}"
            self.files[path] = file[1]
            body["document"] = {
                "file_id": path,
                "file_unique_id": path,
                "file_name": file[0],
                "file_size": len(file[1]),
            }
        if photo:
            # Telegram lists its sizes from the smallest up.
            for width, data in ((90, b"thumbnail"), (1280, photo)):
                self.files[path := f"file{len(self.files)}"] = data
                size = {"file_id": path, "file_unique_id": path, "width": width, "height": width}
                body.setdefault("photo", []).append(size | {"file_size": len(data)})
        if text:
            body["caption" if file or photo else "text"] = text
        if text.startswith("/"):
            command = {"type": "bot_command", "offset": 0, "length": limits.units(text.split()[0])}
            body["caption_entities" if file or photo else "entities"] = [command, *more.pop("entities", [])]
        return body | more

    async def say(self, name, chat, text, **more):
        if chat not in self.groups:
            self.started.add(chat)
        elif not (chat.startswith("-100") or self.groups[chat].bot_is_admin):
            more.pop("reply_to_message", None)  # TG-24
        await self._act(name, chat, {"message": self.message(name, chat, text, **more)})

    async def command(self, name, room, command, /, **options):
        file, params = options.pop("file", None), command_named(command).params
        given = [(param, options.pop(param.name)) for param in params if param.name in options]
        assert not options, f"/{command} has no options {options}"
        words = [f"{param.name}={value}" if param.keyword else str(value) for param, value in given]
        # In privacy mode only a command with the bot's name is sure to arrive (TG-1).
        await self.say(name, room, " ".join((f"/{command}@{BOT['username']}", *words)), file=file)

    async def press(self, name, message, key):
        url = key.url
        if not url:
            query = {"name": name, "answer": None}
            query_id = str(next(self._numbers))
            self.queries[query_id] = query
            body = {"id": query_id, "from": self.user(name), "chat_instance": "1", "data": key.data}
            update = {"callback_query": body | {"message": self.message_json(message)}}
            await self._act(name, message.chat, update, query)
            if self.settle and query["answer"] is None:
                self.violations.append("TG-4: a press was not answered")
            url = (query["answer"] or {}).get("url", "")
        if f"t.me/{BOT['username']}?start=" in url:
            await self.say(name, self.private_chat(name), f"/start {url.partition('?start=')[2]}")

    def queue(self, update):
        """Returns the update as it waits. It leaves `updates` once the bot has confirmed it."""
        update = {"update_id": next(self.update_ids), **update}
        if self.faults.draw("update") is Fault.REPEAT:
            update["again"] = True
        self.updates.append(update)
        self.pulse()
        return update

    async def deliver(self, update):
        """Returns whether the bot confirmed the update."""
        update = self.queue(update)
        if self.webhook:
            await self._push(update)
        confirmed = await self.until(lambda: not any(each is update for each in self.updates))
        if self.settle:
            await self.settle()
        return confirmed

    async def add_bot(self, name, room):
        """By the invitation link, of which the bot hears three times, a second apart (TG-25)."""
        joined = self.message(name, room, new_chat_members=[BOT], date=59)
        change = {key: joined[key] for key in ("chat", "from", "date")}
        for age, status in (("old", "left"), ("new", "member")):
            change[f"{age}_chat_member"] = {"status": status, "user": BOT}
        await self.deliver({"my_chat_member": change})
        await self.deliver({"message": joined | {"date": 60}})
        await self.deliver({"message": self.message(name, room, f"/start@{BOT['username']} play", date=61)})

    def upgrade(self, room):
        """The group becomes a supergroup (TG-10). Returns its new id; nothing is announced."""
        self.groups[room].migrated_to = self.new_room(admins=self.groups[room].admins)
        return self.groups[room].migrated_to

    async def _act(self, name, chat, update, query=None):
        def state():
            return [
                (each.id, each.edits) for room in (chat, self.private_chat(name)) for each in self.chats[room]
            ]

        def answered():
            popup = query and query["answer"] and (query["answer"].get("text") or query["answer"].get("url"))
            return popup or state() != before

        before = state()
        if await self.deliver(update) and not self.settle:
            await self.until(answered)

    async def _push(self, update):
        """Telegram tries again until the webhook answers 200 (TG-19)."""
        url, secret = self.webhook
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret}
        targets, deadline = self.webhook_targets or [url], time.monotonic() + self.patience
        async with aiohttp.ClientSession() as session:
            for turn in itertools.count(update["update_id"]):
                with contextlib.suppress(aiohttp.ClientError):
                    async with session.post(
                        targets[turn % len(targets)], json=update, headers=headers
                    ) as response:
                        if response.status == 200 and not update.pop("again", False):
                            self.updates.remove(update)
                            return
                if time.monotonic() > deadline:
                    return
                await asyncio.sleep(0.02)
