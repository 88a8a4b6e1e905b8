"""One game in several chats."""

import hashlib
import hmac
from functools import partial

from bot.chat import Message
from bot.commands.call import Call
from bot.commands.command import Command, Heading, Param, WithGame
from bot.tables.public_messages import lobby_message
from bot.tables.series import campaign_of, catch_up
from bot.tables.table import Table
from core.engine.phrase import phrase
from core.engine.refusal import Refused

MAX_PLACES = 10
_SECRET_BYTES = 8


def _digest(code: str) -> str:
    return hashlib.sha256(code.lower().encode()).hexdigest()


def link(call: Call) -> None:
    if call.words:
        return _accept(call, call.rest)
    table = call.table
    call.seat()
    table.require_not_over()
    code = f"{table.id}-{call.new_key(f'link {table.stored.version}')[:_SECRET_BYTES].hex()}"
    table.record.invitation = _digest(code)
    words = phrase(
        "Send this to a friend, to type in another chat that has this bot, on Discord or Telegram:\n\n"
        "/link {code}\n\nIt works once. /revoke withdraws it.",
        code=code,
    )
    call.data["code"] = code
    return call.note(words, call.button(phrase("Revoke"), "/revoke"), secret=True)


def _accept(call: Call, code: str) -> None:
    number, here = code.partition("-")[0], call.here
    catch_up(call.work, here)
    running = call.work.table(here.game_id) if here.game_id else None
    if running and not running.over:
        raise Refused(
            phrase("A game is already running here. Use the code in another chat, thread or topic."),
            id="place-busy",
        )
    table = (
        call.work.table(int(number)) if number.isascii() and number.isdigit() and len(number) < 10 else None
    )
    if table is None or table.over or not hmac.compare_digest(table.record.invitation, _digest(code)):
        raise Refused(
            phrase("That code is wrong, used or revoked. Ask a player for a new one from /link."),
            id="bad-code",
        )
    if len(call.tx.places.showing(table.id)) >= MAX_PLACES:
        raise Refused(
            phrase("A game can stand in {most} chats at most.", most=MAX_PLACES), id="too-many-places"
        )
    news = phrase("{name} linked another chat to this game. /revoke unlinks it.", name=call.person.name)
    call.work.post(table, lambda say: Message(text=say(news)))
    table.record.invitation = ""
    here.game_id, here.record.visiting = table.id, None
    call.tx.places.save(here)
    call.tx.links.add(table.id, here)
    if campaign := campaign_of(table):
        call.work.post(table, partial(campaign.news, table.id), only=[here])
    call.work.post(table, partial(lobby_message, table), "lobby", only=[here])
    if table.started:
        call.work.post_turn(table, only=[here])
    call.note(phrase("This chat now follows {title}.", title=table.title(call.say)))


def revoke(call: Call, table: Table) -> None:
    """A chat from which someone plays stays linked, so that nobody can shut out an opponent."""
    if not call.presides():
        call.seat()
    table.record.invitation = ""
    homes = {
        table.stored.place_id,
        *(table.record.homes.get(person.key) for person in table.seating.humans()),
    }
    for place in call.tx.places.showing(table.id):
        if place.id not in homes:
            call.work.post(
                table,
                lambda say: Message(text=say(phrase("This chat is no longer linked."))),
                "table",
                only=[place],
            )
            place.game_id = None
            call.tx.places.save(place)
            call.tx.links.remove(table.id, place.id)
    call.note(phrase("The code no longer works, and linked chats in which nobody plays are unlinked."))


COMMANDS = (
    Command(
        "link",
        phrase("Get a code that brings another chat into this game, or use one"),
        Heading.GROUP,
        link,
        [Param("code", phrase("A code that a player gave you"))],
    ),
    Command(
        "revoke",
        phrase("Withdraw the code, and unlink chats in which nobody plays"),
        Heading.GROUP,
        WithGame(revoke),
    ),
)
