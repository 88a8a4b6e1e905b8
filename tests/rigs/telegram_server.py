"""A Bot API server on loopback. It knows only what it is taught, and fails on any other method."""

import asyncio
import itertools
import json
import math
import time
from dataclasses import dataclass, field

from aiohttp import web

from tests.rigs import limits, speed
from tests.rigs.faults import Fault
from tests.rigs.rig import Key, Server, Shown

TOKEN = "4242:LOOPBACK-ONLY"
BOT = {"id": 4242, "is_bot": True, "first_name": "Fieldpost", "username": "fieldpost_bot"}


class Refusal(Exception):
    def __init__(self, status, description, **parameters):
        self.status, self.description, self.parameters = status, description, parameters


@dataclass
class Group:
    forum: bool = False
    admins: set[str] = field(default_factory=set)
    removed: bool = False
    photos_allowed: bool = True
    may_manage_topics: bool = True
    # That lifts privacy mode (TG-1).
    bot_is_admin: bool = False
    muted: bool = False
    migrated_to: str = ""
    topics: list[str] = field(default_factory=list)


class BotApi(Server):
    """The bot's side. `TelegramRig` adds the people."""

    def __init__(self):
        super().__init__()
        self.groups = {}
        self.names = {}
        # The ids of those who have pressed Start (TG-7).
        self.started = set()
        # By scope and language.
        self.commands = {}
        # By kind and language.
        self.descriptions = {}
        self.files = {}
        # Downloads wait for this.
        self.downloads_flow = asyncio.Event()
        self.downloads_flow.set()
        # Such a server serves no files. With --local it has a folder, and names paths in it (TG-26).
        self.self_hosted = False
        self.local_folder = None
        self.updates = []
        self.queries = {}
        # The bot's, by the id of a person's message.
        self.reactions = {}
        self.webhook = None
        # More facts for getMe and getWebhookInfo.
        self.account = {}
        self.webhook_facts = {"has_custom_certificate": False, "pending_update_count": 0}
        # Answer 429 beyond this many messages and edits in a group in a minute (TG-13, TG-23).
        self.group_limit = 20
        self.polls = 0
        self._last_poll = (None, 0.0)
        self._message_ids = itertools.count(1)

    def routes(self):
        return [
            web.post("/bot{token}/{method}", self._call),
            web.get("/file/bot{token}/{path}", self._download),
        ]

    @property
    def environment(self):
        return {"TELEGRAM_TOKEN": TOKEN, "TELEGRAM_API_URL": self.url, speed.VARIABLE: str(self.speed)}

    @property
    def connected(self):
        return bool(self.polls or self.webhook)

    def chat_json(self, chat):
        if chat not in self.groups:
            return {"id": int(chat), "type": "private"}
        kind = "supergroup" if chat.startswith("-100") else "group"
        return {"id": int(chat), "type": kind, "title": "War room", "is_forum": self.groups[chat].forum}

    def message_json(self, message):
        body = {"message_id": message.id, "date": 1, "chat": self.chat_json(message.chat), "from": BOT}
        if message.topic:
            body |= {"message_thread_id": int(message.topic), "is_topic_message": True}
        if message.attachment_kind == "photo":
            body["photo"] = [{"file_id": "p", "file_unique_id": "p", "width": 1, "height": 1}]
        elif message.attachment_kind == "document":
            self.files[f"sent{message.id}"] = message.attachment
            body["document"] = {"file_id": f"sent{message.id}", "file_unique_id": "d"}
        return body | {"caption" if message.attachment_kind else "text": message.text}

    async def _download(self, request):
        if self.self_hosted:
            return _refused(Refusal(404, "Not Found"))
        await self.downloads_flow.wait()
        return web.Response(body=self.files[request.match_info["path"]])

    async def _call(self, request):
        method = request.match_info["method"]
        form = {
            name: value.file.read() if isinstance(value, web.FileField) else value
            for name, value in (await request.post()).items()
        }
        self.calls[method] += 1
        fault = self.faults.draw(method, form.get("chat_id"))
        try:
            if request.match_info["token"] != TOKEN:
                raise Refusal(401, "Unauthorized")
            if fault is Fault.RATE_LIMIT:
                raise Refusal(429, "Too Many Requests", retry_after=self.faults.retry_after)
            if fault is Fault.SERVER_ERROR:
                raise Refusal(502, "Bad Gateway")
            result = await self._get_updates(form) if method == "getUpdates" else self._answer(method, form)
        except limits.Violation as violation:
            self.violations.append(f"{method}: {violation}")
            return _refused(Refusal(400, f"Bad Request: {violation}"))
        except Refusal as refusal:
            return _refused(refusal)
        finally:
            self.pulse()
        if fault is Fault.TIME_OUT:
            await self.faults.lose_answer(request)
        return web.json_response({"ok": True, "result": result})

    def _answer(self, method, form):
        handlers = {
            "getMe": lambda form: BOT | self.account,
            "getWebhookInfo": lambda form: {"url": (self.webhook or [""])[0], **self.webhook_facts},
            "setMyCommands": self._set_commands,
            "setWebhook": self._set_webhook,
            "deleteWebhook": self._set_webhook,
            "getFile": self._get_file,
            "getChat": self._get_chat,
            **dict.fromkeys(("getMyDescription", "getMyShortDescription"), self._description),
            **dict.fromkeys(("setMyDescription", "setMyShortDescription"), self._description),
            "deleteForumTopic": self._delete_topic,
            "closeForumTopic": lambda form: True,
            "getChatMember": self._get_member,
            "createForumTopic": self._create_topic,
            "answerCallbackQuery": self._answer_query,
            "deleteMessage": self._delete,
            "setMessageReaction": self._react,
            **dict.fromkeys(("sendMessage", "sendPhoto", "sendDocument", "sendAnimation"), self._send),
            **dict.fromkeys(
                ("editMessageText", "editMessageCaption", "editMessageMedia", "editMessageReplyMarkup"),
                self._edit,
            ),
        }
        limits.require(method in handlers, "an unknown method")
        limits.require("ephemeral_message_parameters" not in form, "TG-8: an older server would post this")
        return handlers[method](form | {"method": method})

    async def _get_updates(self, form):
        if self.webhook:
            raise Refusal(409, "Conflict: can't use getUpdates method while webhook is active")  # TG-18
        offset = int(form.get("offset", 0))
        self.updates = [
            each for each in self.updates if each["update_id"] >= offset or each.pop("again", False)
        ]
        (last_offset, last_began), began = self._last_poll, time.monotonic()
        this = self._last_poll = (offset, began)
        limit = (
            1 if offset == last_offset and began < last_began + 0.5 else int(form.get("limit", 100))
        )  # TG-22
        self.polls += 1
        self.pulse()
        try:
            if seconds := float(form.get("timeout", 0)):
                await self.until(lambda: self.updates or self._last_poll is not this, seconds)
            await asyncio.sleep(0)
        finally:
            self.polls -= 1
        if self._last_poll is not this:
            raise Refusal(409, "Conflict: terminated by other getUpdates request")  # TG-18
        return self.updates[:limit]

    def _get_file(self, form):
        path = form["file_id"]
        if self.local_folder:
            (self.local_folder / path).write_bytes(self.files[path])
            path = str(self.local_folder / path)
        return {"file_id": "f", "file_unique_id": "f", "file_path": path}

    def _get_chat(self, form):
        if form["chat_id"] not in (*self.groups, *self.started):
            raise Refusal(400, "Bad Request: chat not found")
        gifts = (
            "unlimited_gifts",
            "limited_gifts",
            "unique_gifts",
            "premium_subscription",
            "gifts_from_channels",
        )
        facts = {
            "accent_color_id": 0,
            "max_reaction_count": 1,
            "accepted_gift_types": dict.fromkeys(gifts, False),
        }
        return self.chat_json(form["chat_id"]) | facts

    def _description(self, form):
        kind = "short_description" if "Short" in form["method"] else "description"
        key = (kind, form.get("language_code", ""))
        if form["method"].startswith("get"):
            return {kind: self.descriptions.get(key, "")}
        limits.require(
            len(form[kind]) <= (512 if kind == "description" else 120), "descriptions of 512 and 120"
        )
        self.descriptions[key] = form[kind]
        return True

    def _delete_topic(self, form):
        group = self.groups[form["chat_id"]]
        if not group.bot_is_admin:
            raise Refusal(400, "Bad Request: not enough rights")
        group.topics.remove(form["message_thread_id"])
        return True

    def _set_commands(self, form):
        commands = json.loads(form["commands"])
        limits.telegram_commands(commands)
        scope = json.loads(form.get("scope", '{"type": "default"}'))["type"]
        self.commands[scope, form.get("language_code", "")] = commands
        return True

    def _set_webhook(self, form):
        self.webhook = (form["url"], form["secret_token"]) if "url" in form else None
        return True

    def _get_member(self, form):
        if int(form["user_id"]) == BOT["id"]:
            status = "creator" if self.groups[form["chat_id"]].bot_is_admin else "member"
            return {"status": status, "user": BOT, "is_anonymous": False}
        user = {"id": int(form["user_id"]), "is_bot": False, "first_name": self.names[form["user_id"]]}
        if user["first_name"] in self.groups[form["chat_id"]].admins:
            return {"status": "creator", "user": user, "is_anonymous": False}
        return {"status": "member", "user": user}

    def _create_topic(self, form):
        self._admit(form["chat_id"])
        group = self.groups[form["chat_id"]]
        if not group.forum:
            raise Refusal(400, "Bad Request: the chat is not a forum")
        if not group.may_manage_topics:
            raise Refusal(400, "Bad Request: not enough rights to create a topic")
        limits.require(1 <= len(form["name"]) <= 128, "a topic's name of 1-128")
        topics = group.topics
        topics.append(str(next(self._message_ids)))
        return {"message_thread_id": int(topics[-1]), "name": form["name"], "icon_color": 0}

    def _answer_query(self, form):
        query = self.queries[form["callback_query_id"]]
        if query["answer"] is not None:
            raise Refusal(400, "Bad Request: query is too old or query ID is invalid")
        limits.telegram_popup(form.get("text", ""))
        limits.telegram_link(form.get("url", ""))
        query["answer"] = form
        if form.get("text"):
            self.popups[query["name"]].append(form["text"])
        return True

    def _react(self, form):
        (reaction,) = json.loads(form["reaction"])
        self.reactions[int(form["message_id"])] = reaction["emoji"]
        return True

    def _admit(self, chat):
        group = self.groups.get(chat)
        if group is None:
            if chat not in self.started:
                raise Refusal(403, "Forbidden: bot can't initiate conversation with a user")
        elif group.migrated_to:
            raise Refusal(
                400, "Bad Request: group chat was upgraded", migrate_to_chat_id=int(group.migrated_to)
            )
        elif group.removed:
            raise Refusal(403, "Forbidden: bot was kicked from the supergroup chat")
        else:
            self._count(chat, self.group_limit, 60)

    def _count(self, key, most, seconds):
        if wait := self.windows.seconds_to_wait(key, most, seconds / self.speed):
            self.calls["429"] += 1
            raise Refusal(429, "Too Many Requests", retry_after=math.ceil(wait * self.speed) / self.speed)

    def _send(self, form):
        chat, kind = form["chat_id"], form["method"].removeprefix("send").lower().replace("message", "")
        self._count("all", 30, 1)  # TG-13
        self._admit(chat)
        if chat in self.groups and self.groups[chat].muted:
            raise Refusal(400, "Bad Request: not enough rights to send text messages to the chat")
        if kind == "photo":
            limits.telegram_photo(form["photo"])
            if chat in self.groups and not self.groups[chat].photos_allowed:
                raise Refusal(400, "Bad Request: not enough rights to send photos to the chat")
        text, pings = _text(form, "caption" if kind else "text")
        message = Shown(
            next(self._message_ids),
            chat,
            self.names.get(chat),
            text,
            _keys(form),
            form.get(kind),
            kind,
            [self.names.get(who, who) for who in pings],
            form.get("message_thread_id", ""),
        )
        self.record(message)
        return self.message_json(message)

    def _edit(self, form):
        message, method = self._find(form), form["method"]
        text, data, kind = message.text, message.attachment, message.attachment_kind
        if method == "editMessageMedia":
            media = json.loads(form["media"])
            data, kind = form[media["media"].removeprefix("attach://")], media["type"]
            limits.telegram_photo(data)
            text, _ = _text(media, "caption")
        elif method != "editMessageReplyMarkup":
            part = method.removeprefix("editMessage").lower()
            if (part == "caption") != bool(kind):
                raise Refusal(400, f"Bad Request: there is no {part} in the message to edit")
            text, _ = _text(form, part)
        if (text, data, _keys(form)) == (message.text, message.attachment, message.keys):
            raise Refusal(400, "Bad Request: message is not modified")  # TG-14
        message.text, message.attachment, message.attachment_kind, message.keys = (
            text,
            data,
            kind,
            _keys(form),
        )
        message.edits += 1
        self.record(message)
        return self.message_json(message)

    def _delete(self, form):
        self._find(form).deleted = True
        return True

    def _find(self, form):
        self._admit(form["chat_id"])
        for message in reversed(self.chats[form["chat_id"]]):
            if message.id == int(form["message_id"]) and not message.deleted:
                return message
        raise Refusal(400, "Bad Request: message to edit not found")


def _text(form, name):
    limits.require(form.get("parse_mode") == "HTML", "TG-20: HTML mode")
    return limits.telegram_text(form.get(name, ""), caption=name == "caption")


def _keys(form):
    rows = json.loads(form.get("reply_markup", "{}")).get("inline_keyboard", [])
    limits.telegram_keyboard(rows, private=not str(form.get("chat_id")).startswith("-"))
    facts = ("text", "callback_data", "url", "style")
    return [
        Key(*(key.get(name, "") for name in facts), app=key.get("web_app", {}).get("url", ""))
        for row in rows
        for key in row
    ]


def _refused(refusal):
    body = {"ok": False, "error_code": refusal.status, "description": refusal.description}
    if refusal.parameters:
        body["parameters"] = refusal.parameters
    return web.json_response(body, status=refusal.status)
