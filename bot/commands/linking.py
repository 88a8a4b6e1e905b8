"""One game in several chats, and one person in several games."""

import hashlib
import hmac
from functools import partial

from bot.chat import Button, Guard, Message
from bot.commands.call import Call, whole_number
from bot.commands.command import Command, Heading, InMenu, Param, WithGame
from bot.games.presenter import Scene
from bot.store.games import StoredGame
from bot.tables.public_messages import lobby_message
from bot.tables.series import catch_up
from bot.tables.table import Table
from bot.tables.wording import awaited, lines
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
    call.note(phrase("The code no longer works, and linked chats in which nobody plays are unlinked."))


def games(call: Call) -> None:
    if call.words:
        call.turn_to(whole_number(call.rest))
        return call.answer(call.panel().message())
    mine = [Table(call.tx, stored) for stored in call.tx.games.of_person(call.person.key)]
    mine = [
        table
        for table in mine
        if table.seating.seats_of(call.person) or call.person.key in table.record.lenders.values()
    ]
    mine.sort(key=lambda table: call.person.key not in table.record.waits)
    call.data["games"] = [
        {
            "id": table.id,
            "title": table.title(call.say),
            "awaited": call.person.key in table.record.waits,
            "table": call.tx.places.get(
                table.record.homes.get(call.person.key, table.stored.place_id)
            ).place.chat,
            "waiting": call.person.key in table.record.waits,
            "waiting_for": [person.name for person in awaited(table)],
        }
        for table in mine
    ]
    buttons = [
        Button(table.title(call.say), "/turn", Guard(table.id), typed=f"/games {table.id}")
        for table in mine
        if table.started
        and table.seating.seats_of(call.person)
        and (call.here.record.private or table.id == call.here.game_id)
    ]
    text = lines(*(_line(call, table.stored, table.title(call.say)) for table in mine))
    none = phrase("You are in no running game. Start one with /new.")
    scene = Scene(title=call.say(phrase("Your games")), text=text or call.say(none), buttons=buttons)
    return call.show(scene, secret=bool(mine))


def _line(call: Call, game: StoredGame, title: str) -> str:
    record = game.record
    where = call.tx.places.get(record.homes.get(call.person.key, game.place_id)).place.title
    name = phrase("{title} in {place}", title=title, place=where) if where else title
    if call.person.key in record.waits:
        return call.say(phrase("▶ {game}: your move", game=name))
    if game.snapshot is None:
        return call.say(phrase("• {game}: waiting for players", game=name))
    if call.person.key in record.lenders.values():
        return call.say(phrase("• {game}: the computer plays for you, until you /join again", game=name))
    return call.say(phrase("• {game}: waiting for others", game=name))


COMMANDS = (
    Command(
        "games",
        phrase("List your games, and where you are awaited"),
        Heading.GROUP,
        games,
        looks_only=True,
        menu=InMenu.PRIVATE,
    ),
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
