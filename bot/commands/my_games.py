"""`/games`: one person's running games."""

from collections.abc import Sequence
from typing import Any

from bot.chat import TELEGRAM, TERMINAL, Button, Guard
from bot.commands.call import Call, whole_number
from bot.commands.command import Command, Heading, InMenu
from bot.games.presenter import Scene
from bot.narration.layout import lines
from bot.store.places import StoredPlace
from bot.tables.table import Table
from bot.tables.wording import next_to_act
from core.engine.phrase import Phrase, phrase


def games(call: Call) -> None:
    if call.words:
        call.turn_to(whole_number(call.rest))
        return call.answer(call.panel().message())
    key = call.person.key
    sat_in = (Table(call.tx, stored) for stored in call.tx.games.of_person(key))
    mine = [
        each for each in sat_in if each.seating.seats_of(call.person) or key in each.record.lenders.values()
    ]
    mine.sort(key=lambda table: key not in table.record.waits)
    homes = [(each, call.tx.places.get(each.record.homes.get(key, each.stored.place_id))) for each in mine]
    call.data["games"] = [_as_data(call, table, home) for table, home in homes]
    # On Telegram the answer goes to his private chat, wherever he asked.
    in_private = call.here.record.private or call.person.platform == TELEGRAM
    buttons = [
        Button(_label(call, table, mine), "/turn", Guard(table.id), typed=f"/games {table.id}")
        for table in mine
        if table.started
        and table.seating.seats_of(call.person)
        and (in_private or table.id == call.here.game_id)
    ]
    text = lines(*(call.say(_line(call, table, home)) for table, home in homes))
    none = phrase("You are in no running game. Start one with /new.")
    scene = Scene(title=call.say(phrase("Your games")), text=text or call.say(none), buttons=buttons)
    return call.show(scene, secret=bool(mine))


def _label(call: Call, table: Table, mine: Sequence[Table]) -> str:
    """The two games of a match have one title."""
    title, side = table.title(call.say), table.seating.side_of(call.person)
    if side and sum(each.record.title == table.record.title for each in mine) > 1:
        return f"{title} · {call.say(table.presenter.side_name(side))}"
    return title


def _as_data(call: Call, table: Table, home: StoredPlace) -> dict[str, Any]:
    his_move = call.person.key in table.record.waits
    data: dict[str, Any] = {"id": table.id, "title": table.title(call.say), "table": home.place.chat}
    if call.here.place.platform == TERMINAL:
        # This lists every option of every game, for which no chat should wait.
        data["waiting_for"] = [person.name for person in next_to_act(table)]
    return data | {"awaited": his_move, "waiting": his_move}


def _line(call: Call, table: Table, home: StoredPlace) -> Phrase:
    title, where = table.title(call.say), home.place.title
    name = phrase("{title} in {place}", title=title, place=where) if where else title
    if call.person.key in table.record.waits:
        return phrase("▶ {game}: your move", game=name)
    if not table.started:
        return phrase("• {game}: waiting for players", game=name)
    if call.person.key in table.record.lenders.values():
        return phrase("• {game}: the computer plays for you, until you /join again", game=name)
    return phrase("• {game}: waiting for others", game=name)


COMMANDS = (
    Command(
        "games",
        phrase("List your games, and where you are awaited"),
        Heading.GROUP,
        games,
        looks_only=True,
        menu=InMenu.PRIVATE,
    ),
)
