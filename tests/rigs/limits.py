"""The platforms' limits, written down apart from the bot's own figures. Every rig applies them."""

import html
import io
import re

from PIL import Image


class Violation(Exception):
    """The real platform would have refused this."""


def require(condition, rule):
    if not condition:
        raise Violation(rule)


def units(text):
    return len(text.encode("utf-16-le")) // 2


def discord_commands(commands):
    require(len(commands) <= 100, "D-4: 100 commands")
    require(len({command["name"] for command in commands}) == len(commands), "D-4: names are unique")
    for command in commands:
        options = command.get("options", [])
        require(len(options) <= 25, "D-4: 25 options")
        require(len({option["name"] for option in options}) == len(options), "D-4: option names are unique")
        size = 0
        for named in (command, *options):
            require(re.fullmatch(r"[a-z0-9_-]{1,32}", named["name"]), f"D-4: the name {named['name']}")
            descriptions = [named["description"], *named.get("description_localizations", {}).values()]
            require(all(1 <= len(words) <= 100 for words in descriptions), "D-4, D-6: descriptions of 1-100")
            require(not (named.get("choices") and named.get("autocomplete")), "D-5: choices or autocomplete")
            discord_choices(named.get("choices", []))
            size += len(named["name"]) + max(map(len, descriptions))
        require(size <= 8000, "D-4: 8000 characters a command")


def discord_choices(choices):
    require(len(choices) <= 25, "D-5: 25 choices")
    for choice in choices:
        require(1 <= len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100, "D-5: choices of 1-100")


def discord_message(payload, files):
    require(units(payload.get("content") or "") <= 2000, "D-8: content of 2000")
    require(len(str(payload.get("nonce", ""))) <= 25, "D-14: nonce of 25")
    rows = payload.get("components") or []
    require(len(rows) <= 5 and all(1 <= len(row["components"]) <= 5 for row in rows), "D-9: 5 rows of 5")
    parts = [part for row in rows for part in row["components"]]
    for row in rows:
        for part in row["components"]:
            if "options" in part:
                require(len(row["components"]) == 1, "D-9: a select fills its row")
                discord_select(part)
            else:
                require(1 <= len(part["label"]) <= 80, "D-9: labels of 1-80")
    links = [part for part in parts if "url" in part]
    require(
        all(len(part["url"]) <= 512 and "custom_id" not in part for part in links), "a link of 512, no id"
    )
    ids = [part["custom_id"] for part in parts if part not in links]
    require(
        all(1 <= len(each) <= 100 for each in ids) and len(set(ids)) == len(ids), "D-9: unique ids of 1-100"
    )
    require(all(len(data) <= 10 * 2**20 for data in files), "D-10: 10 MiB a file")
    alts = [each.get("description") or "" for each in payload.get("attachments") or []]
    require(all(len(alt) <= 1024 for alt in alts), "D-10: alt text of 1024")


def discord_select(select):
    options = select["options"]
    require(1 <= len(options) <= 25 and len(select.get("placeholder", "")) <= 150, "D-9: 1-25 options")
    require(len({each["value"] for each in options}) == len(options), "D-9: unique values")
    require(all(1 <= len(each[key]) <= 100 for each in options for key in ("label", "value")), "D-9: 1-100")


def discord_pings(payload):
    """The ids of those whom a new message pings, or "everyone" (D-11)."""
    content, allowed = payload.get("content") or "", payload.get("allowed_mentions")
    parse = ["users", "everyone"] if allowed is None else allowed.get("parse", [])
    users = [str(user) for user in (allowed or {}).get("users", [])]
    pings = [user for user in re.findall(r"<@!?(\d+)>", content) if "users" in parse or user in users]
    return pings + ["everyone"] * ("everyone" in parse and bool(re.search("@everyone|@here", content)))


def telegram_commands(commands):
    require(len(commands) <= 100, "TG-2: 100 commands")
    require(sum(units(each["description"]) for each in commands) <= 4000, "TG-27: 4,000 characters in all")
    for command in commands:
        require(re.fullmatch(r"[a-z0-9_]{1,32}", command["command"]), f"TG-2: the name {command['command']}")
        require(1 <= len(command["description"]) <= 256, "TG-2: descriptions of 1-256")


def telegram_text(markup, *, caption):
    """Returns the text as it is shown, and the ids or @names that it pings."""
    tag = r'<b>|</b>|<a href="[^"<>]*">|</a>'
    bare = re.sub(tag, "", markup)
    require(not re.search(r"[<>]|&(?!amp;|lt;|gt;|quot;|#\d+;)", bare), "TG-20: can't parse entities")
    require(markup.count("<b>") == markup.count("</b>"), "TG-20: can't parse entities")
    require(len(re.findall(tag, markup)) <= 200, "TG-5: 100 entities")
    text = html.unescape(bare)
    require(units(text) <= (1024 if caption else 4096), "TG-5: text of 4096, caption of 1024")
    require(caption or text.strip(), "message text is empty")
    return text, re.findall(r"tg://user\?id=(\d+)", markup) + re.findall(r"(?<!\w)@\w{4,}", text)


def telegram_keyboard(rows, private):
    require(
        all(1 <= len(row) <= 8 for row in rows) and sum(map(len, rows)) <= 100, "TG-3: 100 buttons, 8 a row"
    )
    for button in (button for row in rows for button in row):
        require(
            button["text"] and len(button.keys() & {"url", "callback_data", "web_app"}) == 1,
            "a button does one thing",
        )
        require(button.get("style") in (None, "primary", "success", "danger"), "TG-27: a known style")
        if "url" in button:
            telegram_link(button["url"])
        elif "web_app" in button:
            require(private and button["web_app"]["url"].startswith("https://"), "TG-28: HTTPS, in private")
        else:
            require(1 <= len(button["callback_data"].encode()) <= 64, "TG-3: data of 1-64 bytes")


def telegram_link(url):
    if "?start=" in url:
        require(re.fullmatch(r"[A-Za-z0-9_-]{1,64}", url.partition("?start=")[2]), "TG-7: a payload of 64")


def telegram_popup(text):
    require(units(text) <= 200, "TG-4: an alert of 200")


def telegram_photo(data):
    with Image.open(io.BytesIO(data)) as image:
        size = image.size
    require(
        len(data) <= 10 * 2**20 and sum(size) <= 10_000 and max(size) <= 20 * min(size), "TG-6: photo size"
    )
